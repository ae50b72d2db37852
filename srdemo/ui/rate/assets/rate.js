// The Rate page moves on only when the server has confirmed a rating.
// The same query as this script's, so that a browser never keeps an earlier scale beside it.
const load = async (name) => (await import(`./${name}.js${new URL(import.meta.url).search}`)).default;
const [scale, offerMarking] = await Promise.all(["rating_scale", "rate_marking"].map(load));

const SECONDS_TO_WAIT = 40;
// A method's template may have named fields beside the score, which are sent with it.
const FILLED_FIELDS = "[name]:is(:checked, :not([type=radio], [type=checkbox]))";

function mount() {
  const holder = document.getElementById("item");
  if (!holder) {
    document.querySelector("h1").focus();
    return;
  }
  const data = JSON.parse(holder.dataset.item);
  const button = holder.querySelector("button");
  const status = holder.querySelector(".status");
  const choices = holder.querySelector("fieldset");
  const control = choices ?? holder.querySelector("input");
  const comment = document.getElementById("comment");
  if (comment) holder.querySelector(".actions").before(comment);

  async function save(_name, score) {
    if (marking?.fault()) {
      status.textContent = marking.fault();
      return;
    }
    button.disabled = true;
    const fields = { screen: data.screen, shown_at: data.shown_at, score };
    for (const field of holder.querySelectorAll(FILLED_FIELDS)) fields[field.name] = field.value;
    if (comment) fields.comment = comment.querySelector("textarea").value;
    const failure = await send(fields, data.phrases);
    if (failure) {
      status.textContent = failure;
      button.disabled = false;
      control.focus();
    }
  }

  if (choices) {
    offerChoices(choices, button, status, data.phrases, save);
  } else {
    scale({ data: { ...data, reportsFailure: true }, parentElement: holder, setTriggerValue: save });
  }
  const marking = data.marking && offerMarking(holder, data.marking);
  (marking?.firstWord ?? control).focus({ preventScroll: true });
}

// The group has the focus at first, so that no choice stands out.
function offerChoices(group, button, status, phrases, save) {
  const radios = group.querySelectorAll("input");
  group.onchange = () => (status.textContent = "");
  group.onkeydown = (event) => {
    if (event.key === "Enter" && !event.repeat) button.click();
    const isScale = group.matches(".points");
    const byArrow = isScale ? radios.length >> 1 : Number(!["ArrowUp", "ArrowLeft"].includes(event.key));
    const isFirstArrow = event.target === group && event.key.startsWith("Arrow");
    const radio = isFirstArrow ? radios[byArrow] : isScale && radios[event.code.replace(/^(Digit|Numpad)/, "") - 1];
    if (radio) {
      event.preventDefault();
      radio.click();
      radio.focus();
    }
  };
  button.onclick = () => {
    const chosen = group.querySelector(":checked");
    if (chosen) {
      save("score", chosen.value);
    } else {
      status.textContent = phrases.choose_first;
      group.focus();
    }
  };
}

// Returns why it failed, if it did.
async function send(fields, phrases) {
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), 1000 * SECONDS_TO_WAIT);
  try {
    const request = { method: "POST", body: new URLSearchParams(fields), signal: waiting.signal };
    const response = await fetch(location.href, request);
    // A proxy or a network's login page may answer in the server's place.
    if (!response.headers.has("X-Rate-Page")) return phrases.no_answer;
    if (response.status === 503) return phrases.no_storage;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok) return `${phrases.not_saved} ${page.querySelector("[role=alert]").textContent}`;
    page.querySelector("noscript")?.remove();
    document.querySelector("main").replaceWith(page.querySelector("main"));
  } catch {
    return phrases.no_answer;
  }
  scrollTo(0, 0);
  mount();
}

mount();
