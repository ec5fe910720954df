import { signal } from "@preact/signals";

// The style sheets ask the same.
const query = matchMedia("(max-width: 640px), (max-height: 500px)");

/** Whether the window has room only for the picture and a few sliders. */
export const isPhone = signal(query.matches);
query.addEventListener("change", () => (isPhone.value = query.matches));
