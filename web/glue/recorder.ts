// Encodes frames and samples as a file. This is fetched when a clip is first saved.

import {
  type AudioCodec,
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  CanvasSource,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  type OutputFormat,
  Quality,
  type VideoCodec,
  WavOutputFormat,
  WebMOutputFormat,
} from "mediabunny";

/** web/app/src/clip/recorder.rs declares the same members. Pictures and sound are each added in order. */
export interface Recorder {
  /** Adds what the canvas shows. */
  addPicture(): Promise<void>;
  /** `samples` are left and right in turn. */
  addSound(samples: Float32Array): Promise<void>;
  finish(): Promise<Blob>;
  /** Frees the encoders, unless it has finished. */
  cancel(): void;
}

/** The codecs that most players take come first. */
const FORMATS = {
  mp4: { container: (): OutputFormat => new Mp4OutputFormat(), video: ["avc", "vp9", "av1"], audio: ["aac", "opus"] },
  webm: { container: (): OutputFormat => new WebMOutputFormat(), video: ["vp9", "vp8", "av1"], audio: ["opus"] },
  wav: { container: (): OutputFormat => new WavOutputFormat(), video: [], audio: [] },
} satisfies Record<string, { container(): OutputFormat; video: VideoCodec[]; audio: AudioCodec[] }>;

export type Format = keyof typeof FORMATS;

/** Shaders are full of noise and fine detail. */
const quality = new Quality("very-high");

function unsupported(what: string): Error {
  return new Error(isSecureContext ? `this browser cannot encode ${what}` : "browsers encode only on pages that are served over HTTPS");
}

async function videoSource(format: Format, canvas: HTMLCanvasElement, frameRate: number): Promise<CanvasSource> {
  const { width, height } = canvas;
  const codec = await getFirstEncodableVideoCodec(FORMATS[format].video, { width, height, quality, frameRate });
  if (!codec) throw unsupported(`a picture of ${width}×${height} for this format`);
  return new CanvasSource(canvas, { codec, quality });
}

async function audioSource(format: Format, sampleRate: number): Promise<AudioSampleSource> {
  if (format === "wav") return new AudioSampleSource({ codec: "pcm-s16" });
  const codec = await getFirstEncodableAudioCodec(FORMATS[format].audio, { numberOfChannels: 2, sampleRate, quality });
  if (!codec) throw unsupported("sound for this format");
  return new AudioSampleSource({ codec, quality });
}

/** The file has pictures if there is a canvas, and sound if there is a sample rate. */
export async function openRecorder(format: Format, canvas: HTMLCanvasElement | undefined, frameRate: number, sampleRate: number | undefined): Promise<Recorder> {
  const output = new Output({ format: FORMATS[format].container(), target: new BufferTarget() });
  const video = canvas && (await videoSource(format, canvas, frameRate));
  const audio = sampleRate === undefined ? undefined : await audioSource(format, sampleRate);
  if (video) output.addVideoTrack(video, { frameRate });
  if (audio) output.addAudioTrack(audio);
  await output.start();

  let frameCount = 0;
  let sampleCount = 0;
  return {
    async addPicture(): Promise<void> {
      await video?.add(frameCount / frameRate, 1 / frameRate);
      frameCount += 1;
    },
    async addSound(data): Promise<void> {
      if (!audio || sampleRate === undefined) return;
      const sample = new AudioSample({ data, format: "f32", numberOfChannels: 2, sampleRate, timestamp: sampleCount / sampleRate });
      sampleCount += sample.numberOfFrames;
      await audio.add(sample).finally((): void => sample.close());
    },
    async finish(): Promise<Blob> {
      await output.finalize();
      return new Blob([output.target.buffer ?? ""], { type: output.format.mimeType });
    },
    cancel(): void {
      if (output.state === "started") void output.cancel();
    },
  };
}
