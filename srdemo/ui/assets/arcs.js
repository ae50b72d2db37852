// The SVG is the server's own, with users' text escaped.
export default function ({ data, parentElement }) {
  const holder = parentElement.querySelector(".sr-arcs");
  if (holder.drawn === data.svg) return;
  holder.innerHTML = holder.drawn = data.svg;
  const svg = holder.querySelector("svg");
  const natural = Number(svg.getAttribute("width"));
  const resize = (width) => {
    svg.style.width = `${Math.min(3 * natural, Math.max(200, width))}px`;
  };
  const [smaller, larger, fit] = parentElement.querySelectorAll("button");
  smaller.onclick = () => resize(svg.clientWidth / 1.25);
  larger.onclick = () => resize(svg.clientWidth * 1.25);
  fit.onclick = () => resize(holder.clientWidth);
  resize(Math.max(natural, Math.min(holder.clientWidth, natural * data.enlargement)));
}
