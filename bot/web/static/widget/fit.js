// Sizing a picture to its canvas. Rather than make its text too small to read, it scrolls.

const LEAST_TEXT_PX = 11;

/** The least scale at which all the picture's text can be read. */
function leastScale(drawing) {
  const sizes = [...drawing.querySelectorAll("[font-size]")].map((part) =>
    Number(part.getAttribute("font-size")),
  );
  return LEAST_TEXT_PX / Math.min(...sizes);
}

/** Tells the style sheet what the canvas's picture needs, and keeps the robot in view. */
export function fit(canvas) {
  const drawing = canvas.querySelector(":scope > svg");
  if (!drawing) return canvas.parentElement.style.removeProperty("--least-height");
  const { width, height } = drawing.viewBox.baseVal;
  const least = leastScale(drawing);
  const [leastWidth, leastHeight] = [width, height].map((side) => `${Math.ceil(side * least)}px`);
  Object.assign(drawing.style, { minWidth: leastWidth, minHeight: leastHeight });
  canvas.parentElement.style.setProperty("--least-height", leastHeight);
  const scale = Math.min(drawing.clientWidth / width, drawing.clientHeight / height);
  drawing.style.setProperty("--scale", Math.max(scale, least));

  const scrolls =
    canvas.scrollWidth > canvas.clientWidth || canvas.scrollHeight > canvas.clientHeight;
  if (scrolls) canvas.tabIndex = 0;
  else canvas.removeAttribute("tabindex");
  const robot = drawing.querySelector("[data-part=robot], [data-here]");
  if (!scrolls || !robot) return;
  const [spot, frame] = [robot, canvas].map((part) => part.getBoundingClientRect());
  canvas.scrollLeft += (spot.left + spot.right - frame.left - frame.right) / 2;
  canvas.scrollTop += (spot.top + spot.bottom - frame.top - frame.bottom) / 2;
}
