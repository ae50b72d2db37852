// The SVG is the server's own, with users' text escaped.
export default function ({ data, parentElement }) {
  const holder = parentElement.querySelector(".sr-drawing");
  holder.ariaLabel = data.label;
  if (holder.drawn === data.svg) return;
  holder.innerHTML = holder.drawn = data.svg;
  holder.classList.add(data.kind);
  const svg = holder.querySelector("svg");
  for (const node of svg.querySelectorAll(".sr-node")) {
    node.role = "img";
    node.ariaLabel = [...node.querySelectorAll("text")].map((line) => line.textContent).join(" ");
  }
  const natural = svg.width.baseVal.value;
  const resize = (width) => {
    svg.style.width = `${Math.min(3 * natural, Math.max(Math.min(120, natural), width))}px`;
  };
  const [smaller, larger, fit] = parentElement.querySelectorAll("button");
  smaller.onclick = () => resize(svg.clientWidth / 1.25);
  larger.onclick = () => resize(svg.clientWidth * 1.25);
  const [least, most] = data.scales;
  // A page limits a drawing's height with `max-height`, which is NaN here if it does not.
  const tallest = () => parseFloat(getComputedStyle(holder).maxHeight) - 1 || Infinity;
  const shape = natural / svg.height.baseVal.value;
  const fitting = () => Math.min(holder.clientWidth, tallest() * shape, natural * most);
  fit.onclick = () => resize(fitting());
  resize(Math.max(natural * least, fitting()));
  if (svg.clientWidth > holder.clientWidth) scrollToRoot(holder);
}

function scrollToRoot(holder) {
  const boxes = [...holder.querySelectorAll("g.node, .sr-root")].map((node) => node.getBoundingClientRect());
  const [root] = boxes.sort((a, b) => a.top - b.top);
  const frame = holder.getBoundingClientRect();
  if (root) holder.scrollLeft += (root.left + root.right - frame.left - frame.right) / 2;
}
