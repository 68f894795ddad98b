// The user's own sound and video, as the texels of a channel. This is fetched when a click first asks for one.

/** web/app/src/channels/device.rs declares the same members. */
export interface Device {
  /** The seconds after which a file starts again, or 0 for a microphone or a camera. */
  readonly duration: number;
  setPlaying(isPlaying: boolean): void;
  /** The texels at the scene's time, with the top row first. While they do not change, it gives the same object. */
  read(time: number): Promise<ImageData>;
  close(): void;
}

/** Shadertoy's rate, so that each texel of the spectrum stands for the frequency that programs expect. */
const SAMPLE_RATE = 44_100;
const SOUND_WIDTH = 512;
/** A larger video is scaled down, because every frame is copied to the renderer. */
const LONGEST_VIDEO_SIDE = 1024;
/** A playing file is moved only when it is this many seconds from the scene's time, because a move can be heard. */
const DRIFT = 0.3;

/** Ends at the element's next event of that name, or fails with its error. */
function next(element: HTMLMediaElement, name: string): Promise<void> {
  const listening = new AbortController();
  const { signal } = listening;
  return new Promise<void>((resolve, reject): void => {
    element.addEventListener(name, (): void => resolve(), { signal });
    element.addEventListener("error", (): void => reject(new Error("this browser cannot play it")), { signal });
  }).finally((): void => listening.abort());
}

/** A file or a stream in a media element that is not on the page. */
class Track<Media extends HTMLMediaElement> {
  readonly element: Media;
  readonly #source: File | MediaStream;
  #isPlaying = false;

  constructor(element: Media, source: File | MediaStream) {
    this.element = element;
    this.#source = source;
    element.loop = true;
    element.preload = "auto";
    if (source instanceof File) element.src = URL.createObjectURL(source);
    else element.srcObject = source;
    document.addEventListener("visibilitychange", this.#playOrPause);
  }

  get duration(): number {
    return Number.isFinite(this.element.duration) ? this.element.duration : 0;
  }

  setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    this.#playOrPause();
  }

  /** The scene's time stands still in a hidden tab, so the file does too. */
  readonly #playOrPause = (): void => {
    // A pause that follows at once rejects the promise, which is no fault.
    if (this.#isPlaying && !document.hidden) this.element.play().catch((): void => {});
    else this.element.pause();
  };

  async follow(time: number): Promise<void> {
    const { element, duration } = this;
    if (duration === 0 || element.error) return;
    const wanted = time - duration * Math.floor(time / duration);
    const gap = Math.abs(element.currentTime - wanted);
    if (Math.min(gap, duration - gap) > (element.paused ? 0.001 : DRIFT)) element.currentTime = wanted;
    if (element.seeking && element.paused) await next(element, "seeked");
  }

  close(): void {
    document.removeEventListener("visibilitychange", this.#playOrPause);
    this.element.pause();
    if (this.#source instanceof File) URL.revokeObjectURL(this.element.src);
    else stop(this.#source);
  }
}

function stop(stream: MediaStream): void {
  for (const track of stream.getTracks()) track.stop();
}

/** Row 0 is the spectrum, and row 1 is the wave. */
function analyse(analyser: AnalyserNode): ImageData {
  const rows = new Uint8Array(2 * SOUND_WIDTH);
  analyser.getByteFrequencyData(rows.subarray(0, SOUND_WIDTH));
  analyser.getByteTimeDomainData(rows.subarray(SOUND_WIDTH));
  const image = new ImageData(SOUND_WIDTH, 2);
  rows.forEach((value, index): void => image.data.set([value, 0, 0, 255], 4 * index));
  return image;
}

function listen(context: AudioContext, node: AudioNode, track: Omit<Track<HTMLAudioElement>, "element">): Device {
  const analyser = new AnalyserNode(context);
  node.connect(analyser);
  let image = analyse(analyser);
  let isPlaying = false;
  return {
    duration: track.duration,
    setPlaying(playing): void {
      isPlaying = playing;
      track.setPlaying(playing);
      if (playing) void context.resume();
    },
    // A pause keeps the last texels, so that the inspector reads what the picture did.
    async read(time): Promise<ImageData> {
      if (!isPlaying) return image;
      await track.follow(time);
      image = analyse(analyser);
      return image;
    },
    close(): void {
      track.close();
      if (context.state !== "closed") void context.close();
    },
  };
}

async function load<Media extends HTMLMediaElement>(track: Track<Media>): Promise<Track<Media>> {
  try {
    await next(track.element, "loadeddata");
    return track;
  } catch (error) {
    track.close();
    throw error;
  }
}

async function openMusic(file: File): Promise<Device> {
  const track = await load(new Track(new Audio(), file));
  const context = new AudioContext({ sampleRate: SAMPLE_RATE });
  const node = context.createMediaElementSource(track.element);
  node.connect(context.destination);
  return listen(context, node, track);
}

/** It is heard by the analyser alone, and at its own rate, since Firefox cannot change the rate of a stream. */
async function openMicrophone(): Promise<Device> {
  const stream = await capture({ audio: { echoCancellation: false, noiseSuppression: false } });
  const context = new AudioContext();
  const track = { duration: 0, setPlaying: (): void => {}, follow: async (): Promise<void> => {}, close: (): void => stop(stream) };
  return listen(context, context.createMediaStreamSource(stream), track);
}

async function watch(source: File | MediaStream): Promise<Device> {
  const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  const track = new Track(video, source);
  // A stream has no first frame until it plays.
  track.setPlaying(source instanceof MediaStream);
  await load(track);
  const scale = Math.min(1, LONGEST_VIDEO_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width = 1, height = 1] = [video.videoWidth, video.videoHeight].map((side) => Math.max(1, Math.round(side * scale)));
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context || video.videoWidth === 0) {
    track.close();
    throw new Error("this browser finds no picture in it");
  }
  let last: { image: ImageData; at: number; time: number } | undefined;
  return {
    duration: track.duration,
    setPlaying: (isPlaying): void => track.setPlaying(isPlaying),
    async read(time): Promise<ImageData> {
      if (last?.time === time) return last.image;
      await track.follow(time);
      if (last && (video.seeking || last.at === video.currentTime)) {
        last.time = time;
      } else {
        context.clearRect(0, 0, width, height);
        context.drawImage(video, 0, 0, width, height);
        last = { image: context.getImageData(0, 0, width, height), at: video.currentTime, time };
      }
      return last.image;
    },
    close: (): void => track.close(),
  };
}

function capture(constraints: MediaStreamConstraints): Promise<MediaStream> {
  if (!isSecureContext) throw new Error("browsers allow it only on pages that are served over HTTPS");
  return navigator.mediaDevices.getUserMedia(constraints);
}

/** `kind` is the name of the channel's source. Music and video need a file. */
export async function openDevice(kind: string, file: File | undefined): Promise<Device> {
  if (file) return kind === "music" ? openMusic(file) : watch(file);
  return kind === "microphone" ? openMicrophone() : watch(await capture({ video: true }));
}
