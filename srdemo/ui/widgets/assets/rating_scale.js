const SECONDS_TO_CONFIRM = 8;

// A saved scale is disabled, which would leave the keyboard nowhere.
function focusNextScale(own) {
  const sliders = [...document.querySelectorAll("[class*='st-key-scale-'] div")]
    .map((host) => host.shadowRoot?.querySelector("input:enabled"));
  sliders.find((slider) => slider && slider !== own)?.focus({ preventScroll: true });
}

// Streamlit calls this again whenever the data changes, on the same elements.
export default function ({ data, parentElement, setTriggerValue }) {
  const find = (selector) => parentElement.querySelector(selector);
  const slider = find("input");
  const button = find("button");
  const status = find(".status");

  find(".statement").textContent = data.statement;
  find(".reference").textContent = data.reference;
  find(".output").textContent = data.output;
  find(".texts").classList.toggle("alone", !data.reference);
  find(".gray .name").textContent = data.phrases.gray_text;
  find(".black .name").textContent = data.phrases.black_text;
  find(".low").textContent = data.phrases.low;
  find(".high").textContent = data.phrases.high;
  slider.setAttribute("aria-label", data.phrases.scale);
  button.textContent = data.phrases.save;

  const isSet = () => slider.classList.contains("set");
  const markSet = () => {
    slider.classList.add("set");
    slider.removeAttribute("aria-valuetext");
    status.textContent = "";
  };

  if (data.saved !== null) {
    clearTimeout(button.unconfirmed);
    slider.value = data.saved;
    markSet();
    if (!slider.disabled && slider.getRootNode().activeElement) focusNextScale(slider);
    slider.disabled = button.disabled = true;
    status.textContent = "Saved.";
    return;
  }
  if (!isSet()) {
    slider.setAttribute("aria-valuetext", data.phrases.not_set);
    status.textContent ||= data.phrases.place_mark;
  }

  if (data.takesFocus) slider.focus({ preventScroll: true });
  slider.oninput = markSet;
  slider.onkeydown = (event) => {
    if (event.key === "Enter" && !event.repeat) button.click();
  };
  // A click on the hidden handle changes no value, and some phones move it only when dragged.
  slider.onpointerup = (event) => {
    if (!isSet() && event.button === 0) {
      const { left, width } = slider.getBoundingClientRect();
      slider.value = Math.round((100 * (event.clientX - left)) / width);
      markSet();
    }
  };
  button.onclick = () => {
    if (isSet()) {
      status.textContent = "";
      // Streamlit drops a click with no word of it while it has no connection.
      if (!data.reportsFailure) {
        clearTimeout(button.unconfirmed);
        button.unconfirmed = setTimeout(() => {
          status.textContent = "Not saved yet. If this stays, press Save again.";
        }, 1000 * SECONDS_TO_CONFIRM);
      }
      setTriggerValue("score", Number(slider.value));
    } else {
      status.textContent = data.phrases.mark_first;
      slider.focus();
    }
  };
}
