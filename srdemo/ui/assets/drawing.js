// The SVG is the server's own, with users' text escaped.
export default function ({ data, parentElement }) {
  const holder = parentElement.querySelector(".sr-drawing");
  holder.ariaLabel = data.label;
  if (holder.drawn === data.svg) return;
  holder.innerHTML = holder.drawn = data.svg;
  holder.classList.add(data.kind);
  const svg = holder.querySelector("svg");
  const natural = svg.width.baseVal.value;
  const resize = (width) => {
    svg.style.width = `${Math.min(3 * natural, Math.max(Math.min(200, natural), width))}px`;
  };
  const [smaller, larger, fit] = parentElement.querySelectorAll("button");
  smaller.onclick = () => resize(svg.clientWidth / 1.25);
  larger.onclick = () => resize(svg.clientWidth * 1.25);
  fit.onclick = () => resize(holder.clientWidth);
  const [least, most] = data.scales;
  resize(Math.max(natural * least, Math.min(holder.clientWidth, natural * most)));
}
