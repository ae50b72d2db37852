// Keeps the visit's copy in the tab's storage, which outlasts a reload and is no other tab's.
const KEY = "srdemo-visit";

export default function ({ data, setTriggerValue }) {
  let copy = "";
  try {
    copy = sessionStorage.getItem(KEY) ?? "";
    if (!data.asking) {
      sessionStorage.removeItem(KEY); // If the new copy does not fit, an old one must not return.
      sessionStorage.setItem(KEY, data.copy);
    }
  } catch {
    // A browser may withhold its storage, as in another site's frame.
  }
  if (data.asking) {
    const [arrival] = performance.getEntriesByType("navigation");
    setTriggerValue("answer", { copy, is_return: arrival?.type !== "navigate" });
  }
}
