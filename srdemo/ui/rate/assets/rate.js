// The Rate page moves on only when the server has confirmed a rating.
import scale from "./rating_scale.js";

const SECONDS_TO_WAIT = 40;

function mount() {
  const holder = document.getElementById("item");
  if (!holder) {
    document.querySelector("h1").focus();
    return;
  }
  const data = JSON.parse(holder.dataset.item);
  const button = holder.querySelector("button");
  const slider = holder.querySelector("input");

  async function save(_name, score) {
    button.disabled = true;
    const failure = await send({ screen: data.screen, shown_at: data.shown_at, score });
    if (failure) {
      holder.querySelector(".status").textContent = `Not saved. ${failure}`;
      button.disabled = false;
      slider.focus();
    }
  }

  scale({ data: { ...data, reportsFailure: true }, parentElement: holder, setTriggerValue: save });
  slider.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.repeat) button.click();
  });
  slider.focus({ preventScroll: true });
}

// Returns why it failed, if it did.
async function send(fields) {
  const unreachable = "The server did not answer. Check your connection, and press Save again.";
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), 1000 * SECONDS_TO_WAIT);
  try {
    const request = { method: "POST", body: new URLSearchParams(fields), signal: waiting.signal };
    const response = await fetch(location.href, request);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // A proxy or a network's login page may answer in the server's place.
    if (!response.ok || !response.headers.has("X-Rate-Page")) {
      return page.querySelector("main [role=alert]")?.textContent ?? unreachable;
    }
    page.querySelector("noscript")?.remove();
    document.querySelector("main").replaceWith(page.querySelector("main"));
  } catch {
    return unreachable;
  }
  scrollTo(0, 0);
  mount();
}

mount();
