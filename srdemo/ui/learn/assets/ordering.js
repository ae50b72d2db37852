// A word moves to the sentence's end when pressed, and back when pressed again.
export default function ({ data, parentElement, setStateValue }) {
  const find = (selector) => parentElement.querySelector(selector);
  const [placed, pool, compare] = [".sr-placed", ".sr-pool", ".sr-primary"].map(find);
  compare.onclick = () => {
    const left = pool.children.length;
    find("[role=status]").textContent = left ? `Place every word first: ${left} to go.` : "";
    if (!left) setStateValue("order", [...placed.children].map((word) => Number(word.value)));
  };
  if (placed.children.length + pool.children.length) return;
  data.words.forEach((text, index) => {
    const word = Object.assign(document.createElement("button"), { value: index, dir: "auto" });
    word.textContent = text;
    word.onclick = () => {
      const next = word.nextElementSibling ?? word.previousElementSibling ?? compare;
      (word.parentElement === pool ? placed : pool).append(word);
      next.focus({ preventScroll: true });
    };
    pool.append(word);
  });
}
