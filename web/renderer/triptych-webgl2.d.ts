export * from "./triptych-webgpu.js";
export { default } from "./triptych-webgpu.js";
