// Taking a photo on a computer, whose browser does not open the camera for a file input as a phone's does.

import { button, find, make } from "./dom.js";

const JPEG_QUALITY = 0.92;

export const prefersWebcam = () => matchMedia("(pointer: fine)").matches && "mediaDevices" in navigator;

/** @param {(file: File) => void} open */
export async function takePhoto(open) {
  const [dialog, video] = [find("#webcam", HTMLDialogElement), find("#webcam video", HTMLVideoElement)];
  const stream = await navigator.mediaDevices.getUserMedia({ video: { width: { ideal: 4096 } } }).catch(() => {
    throw new Error("No camera can be used. Allow this page to use one, or choose a file.");
  });
  dialog.onclose = () => stream.getTracks().forEach((track) => track.stop());
  button("webcam-cancel").onclick = () => dialog.close();
  button("shutter").onclick = () => {
    const frame = make("canvas", { width: video.videoWidth, height: video.videoHeight });
    frame.getContext("2d")?.drawImage(video, 0, 0);
    frame.toBlob((jpeg) => jpeg && open(new File([jpeg], "photo.jpg")), "image/jpeg", JPEG_QUALITY);
    dialog.close();
  };
  video.srcObject = stream;
  await video.play();
  dialog.showModal();
}
