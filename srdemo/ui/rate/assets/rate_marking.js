// Marking errors. A press on a word goes from minor to major to none. A press on the next word
// lengthens the latest mark, until that mark has its kind.

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// Returns the first word's button, and a function that says why the item cannot be saved yet.
export default function (holder, { words, kinds, wanted, wants_missing, phrases }) {
  let marks = [];
  const place = words.length; // The button for something missing stands after the last word.
  const markAt = (index) => marks.find(({ first, last }) => first <= index && index <= last);
  const textOf = ({ first, last }) =>
    first === place ? phrases.something_missing : words.slice(first, last + 1).flat().join("").trim();

  const buttons = [...words.map(([, word]) => word), phrases.something_missing].map((text, index) =>
    make("button", { type: "button", className: index < place ? "word" : "word missing", tabIndex: index ? -1 : 0, onclick: () => press(index) }, text),
  );
  const line = holder.querySelector(".output");
  line.replaceChildren(...buttons.flatMap((button, index) => [words[index]?.[0] ?? " ", button]));
  line.role = "toolbar";
  line.ariaLabel = phrases.words_to_mark;
  const list = make("ul", { className: "marks" });
  holder.querySelector(".texts").after(list);

  function press(index) {
    const [mark, latest] = [markAt(index), marks.at(-1)];
    if (mark?.severity === "minor") mark.severity = "major";
    else if (mark) marks = marks.filter((each) => each !== mark);
    else if (index < place && latest?.kind === "" && index === latest.last + 1) latest.last = index;
    else if (latest?.kind === "" && index === latest.first - 1) latest.first = index;
    else marks.push({ first: index, last: index, severity: "minor", kind: index < place ? "" : "missing" });
    show();
  }

  function row(mark) {
    const option = (field, value, text) =>
      make("button", { type: "button", ariaPressed: mark[field] === value, onclick: () => { mark[field] = value; show(); } }, text);
    const remove = () => {
      marks = marks.filter((each) => each !== mark);
      show();
      buttons[mark.first].focus();
    };
    const item = make("li", {}, make("q", { dir: "auto" }, textOf(mark)));
    item.append(make("span", { role: "group", ariaLabel: textOf(mark) }, ...["minor", "major"].map((each) => option("severity", each, phrases[each]))));
    item.append(make("button", { type: "button", className: "remove", ariaLabel: `${phrases.remove_mark}: ${textOf(mark)}`, onclick: remove }, "×"));
    if (mark.first < place) {
      const options = kinds.map(([kind, name], index) => option("kind", kind, index < 9 ? `${index + 1} ${name}` : name));
      item.append(make("span", { role: "group", className: "kinds", ariaLabel: `${phrases.kind_of_error}: ${textOf(mark)}` }, ...options));
    }
    return item;
  }

  function show() {
    buttons.forEach((button, index) => {
      const severity = markAt(index)?.severity;
      button.dataset.severity = severity ?? "";
      button.ariaLabel = severity ? `${button.textContent}, ${phrases[severity]}` : null;
    });
    const focused = [...list.querySelectorAll("button")].indexOf(document.activeElement);
    list.replaceChildren(...marks.map(row));
    list.querySelectorAll("button")[focused]?.focus();
    const sent = marks.map(({ first, last, severity, kind }) => ({ words: first < place ? [first, last] : null, severity, kind }));
    holder.querySelector("[name=marks]").value = JSON.stringify(sent);
    holder.querySelector(".status").textContent = "";
  }

  line.addEventListener("focusin", ({ target }) => buttons.forEach((each) => (each.tabIndex = each === target ? 0 : -1)));
  line.onkeydown = (event) => {
    const index = buttons.indexOf(event.target);
    const forward = getComputedStyle(line).direction === "rtl" ? -1 : 1;
    const next = { ArrowRight: index + forward, ArrowLeft: index - forward, Home: 0, End: place }[event.key];
    // A French keyboard's row of digits gives other signs unless Shift is down.
    const kind = kinds[event.code.replace(/^(Digit|Numpad)/, "") - 1];
    if (next !== undefined) {
      event.preventDefault();
      buttons[next]?.focus();
    } else if (kind && index < place && markAt(index)) {
      markAt(index).kind = kind[0];
      show();
    }
  };

  function fault() {
    const unnamed = marks.find(({ kind }) => !kind);
    if (wants_missing && !markAt(place)) return phrases.practice_mark_missing;
    if (!wanted.every(markAt) || (wanted.length && words.every((_, index) => markAt(index)))) {
      return phrases.practice_mark_this.replace("$words", () => textOf({ first: wanted[0], last: wanted.at(-1) }));
    }
    return unnamed && phrases.kind_first.replace("$words", () => textOf(unnamed));
  }

  return { firstWord: buttons[0], fault };
}
