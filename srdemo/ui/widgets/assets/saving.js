// Saves the file that the server sends, once, however often the page is drawn with it.
const saved = new Set();

export default function ({ data: { file } }) {
  if (!file || saved.has(file.id)) return;
  saved.add(file.id);
  const href = URL.createObjectURL(new Blob([file.text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
}
