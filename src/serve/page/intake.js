// The ways in which a file arrives: picked, photographed, dropped, pasted, or the example.

import { button, input } from "./dom.js";
import { attempt } from "./tasks.js";
import { prefersWebcam, takePhoto } from "./webcam.js";

/**
 * @param {string} id A file input, which each button with that `data-pick` opens.
 * @param {(file: File) => void} open
 */
export function onPick(id, open) {
  const picker = input(id);
  for (const opener of document.querySelectorAll(`[data-pick="${id}"]`)) {
    opener.addEventListener("click", () => picker.click());
  }
  picker.addEventListener("change", () => {
    if (picker.files?.length) open(picker.files[0]);
    // So that the same file can be picked again.
    picker.value = "";
  });
}

/** @param {(file: File) => void} open */
export function onFile(open) {
  onPick("file", open);
  onPick("camera", open);
  const photograph = () => (prefersWebcam() ? attempt(() => takePhoto(open)) : input("camera").click());
  for (const opener of document.querySelectorAll("[data-camera]")) {
    opener.addEventListener("click", photograph);
  }
  onDrop(open);
  document.addEventListener("paste", ({ clipboardData, target }) => {
    const text = clipboardData?.getData("text/plain");
    const isForField = target instanceof HTMLInputElement && target.type === "number";
    if (clipboardData?.files.length) open(clipboardData.files[0]);
    else if (text && !isForField) open(new File([text], "pasted.txt"));
  });
  button("example").addEventListener("click", () =>
    attempt(async () => open(new File([await (await fetch("example.jpg")).blob()], "example.jpg"))),
  );
}

/** @param {(file: File) => void} open */
function onDrop(open) {
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    if (event.dataTransfer?.files.length) open(event.dataTransfer.files[0]);
  });
}
