/** As an init script, this leaves a page with neither WebGPU nor WebGL. */
export function removeGpu(): void {
  delete Navigator.prototype.gpu;
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (kind, options) {
      return kind === "2d" ? getContext.call(this, kind, options) : null;
    };
  }
}
