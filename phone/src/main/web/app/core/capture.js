/** The microphone and the camera. */

const LONGEST_SIDE = 1600;
const SAMPLES_A_SECOND = 16_000;

/** GLM transcribes no more. */
const LONGEST_RECORDING = 30_000;

/**
 * Redrawing also drops the photo's location.
 * @param {File} photo
 * @returns {Promise<ArrayBuffer>} a JPEG
 */
export async function shrink(photo) {
  const bitmap = await createImageBitmap(photo);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 })).arrayBuffer();
}

/** @returns {Promise<{ stop: () => void, recording: Promise<Blob> }>} */
export async function record() {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream);
  const stop = () => {
    recorder.stop();
    stream.getTracks().forEach((track) => track.stop());
  };
  setTimeout(stop, LONGEST_RECORDING - 500);
  const recording = new Promise((resolve) => (recorder.ondataavailable = (event) => resolve(event.data))).then(asWave);
  recorder.start();
  return { stop, recording };
}

/**
 * The one format that every transcription service takes, and that no phone records.
 * @param {Blob} recorded
 */
async function asWave(recorded) {
  const sound = await new OfflineAudioContext(1, 1, SAMPLES_A_SECOND).decodeAudioData(await recorded.arrayBuffer());
  const samples = Int16Array.from(sound.getChannelData(0), (level) => Math.max(-1, Math.min(1, level)) * 0x7fff);
  const sizes = (/** @type {number[]} */ ...values) => new Uint32Array(values);
  const pair = (/** @type {number[]} */ ...values) => new Uint16Array(values);
  const format = [sizes(16), pair(1, 1), sizes(SAMPLES_A_SECOND, 2 * SAMPLES_A_SECOND), pair(2, 16)];
  return new Blob(
    ["RIFF", sizes(36 + samples.byteLength), "WAVEfmt ", ...format, "data", sizes(samples.byteLength), samples],
    { type: "audio/wav" },
  );
}
