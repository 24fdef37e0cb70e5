// The exported picture, with buttons that save it as SVG or as PNG.
// Its words come from Python, in `data.words`: `picture` (the image's description), `downloadSvg` and `downloadPng`.

const SHARPNESS = 3; // pixels of the PNG for each of the SVG's
const LONGEST_SIDE = 16000; // browsers draw nothing on a canvas beyond these two
const MOST_PIXELS = 16e6;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function save(blob, name) {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function asPng(image) {
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(SHARPNESS, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const canvas = make("canvas", { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}

export default function ({ data, parentElement }) {
  const svg = new Blob([data.svg], { type: "image/svg+xml" });
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(data.svg)}`, alt: data.words.picture });
  image.style.maxHeight = `${data.height}px`;
  const bar = make(
    "div",
    { className: "bar" },
    make("button", { onclick: () => save(svg, `${data.name}.svg`) }, data.words.downloadSvg),
    make("button", { onclick: async () => save(await asPng(image), `${data.name}.png`) }, data.words.downloadPng),
    make("span", {}, data.about),
  );
  parentElement.querySelector("section").replaceChildren(bar, image);
}
