// Each map pans and zooms by its viewBox. What must keep its size on the screen is scaled by --pixel.
function setUp(review) {
  const map = review.querySelector(".map");
  const boxOf = (text) => text.split(" ").map(Number);
  const home = boxOf(map.getAttribute("viewBox"));
  const whole = boxOf(map.dataset.whole);
  const toGround = new DOMMatrix(map.dataset.readout);
  // The view is its centre, and the length of a pixel.
  let view;
  let flight, tidying, tipping;

  // The view and the layers outlast a reload, as with --watch, and the way back from a picture.
  const boxes = [...review.querySelectorAll(".atlas input")];
  const memory = `${location.pathname} ${review.dataset.name} ${map.dataset.whole}`;
  function remember() {
    const ticks = Object.fromEntries(boxes.filter((box) => box.checked !== box.defaultChecked).map((box) => [box.value, box.checked]));
    const moved = view.pixel < 0.99 * fitting(home).pixel;
    try {
      sessionStorage.setItem(memory, JSON.stringify({ view: moved ? view : null, ticks }));
    } catch {
      // A browser that keeps nothing for the page shows all the level again.
    }
  }
  function recall() {
    try {
      return JSON.parse(sessionStorage.getItem(memory)) ?? {};
    } catch {
      return {};
    }
  }

  // The file holds each outline once, as those of a large level take megabytes.
  const joined = (paths) => [...paths].map((path) => path.getAttribute("d")).join("");
  for (const contour of map.querySelectorAll(".contour")) contour.setAttribute("d", joined(contour.parentNode.querySelectorAll("[d]")));
  map.querySelector(".solid").setAttribute("d", joined(map.querySelectorAll(".ground, .edges")));
  map.querySelector(".solid + .halo").setAttribute("d", joined(map.querySelectorAll(".edges")));

  const fitting = ([x, y, width, height]) => ({
    x: x + width / 2,
    y: y + height / 2,
    pixel: Math.max(width / Math.max(map.clientWidth - 70, 1), height / Math.max(map.clientHeight - 70, 1), 0.02),
  });
  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

  function show({ x, y, pixel }) {
    view = { x: clamp(x, whole[0], whole[0] + whole[2]), y: clamp(y, whole[1], whole[1] + whole[3]), pixel };
    const [width, height] = [pixel * map.clientWidth, pixel * map.clientHeight];
    map.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
    map.style.setProperty("--pixel", pixel);
    map.querySelector("pattern").setAttribute("patternTransform", `rotate(-30) scale(${pixel})`);
    const art = map.querySelector("image");
    if (art) art.style.imageRendering = art.getBoundingClientRect().width > Number(map.dataset.artWidth) ? "pixelated" : "auto";
    clearTimeout(tidying);
    tidying = setTimeout(tidyLabels, 60);
    remember();
  }

  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  // A finding's number goes round its ring to where it covers no earlier one, and lies under no other ring.
  function spreadNumbers() {
    const taken = [];
    const rings = [...map.querySelectorAll(".mark:not(.folded) .ring")].map((ring) => ring.getBoundingClientRect());
    const underRing = (spot) => rings.some((ring) => Math.hypot(ring.x + ring.width / 2 - spot.x - 10, ring.y + ring.height / 2 - spot.y - 10) < 21);
    for (const flag of map.querySelectorAll(".flag")) {
      const ring = flag.parentNode.querySelector(".ring").getBoundingClientRect();
      const spots = [[17, -17], [-17, -17], [17, 17], [-17, 17], [37, 0], [-37, 0], [0, -37], [0, 37]].map(([x, y]) => (
        Object.assign(new DOMRect(ring.x + ring.width / 2 + x - 10, ring.y + ring.height / 2 + y - 10, 20, 20), { shift: `${x} ${y}` })));
      const free = spots.filter((spot) => !taken.some((other) => overlap(spot, other)));
      taken.push(free.find((spot) => !underRing(spot)) ?? free[0] ?? spots[0]);
      flag.setAttribute("transform", `translate(${taken.at(-1).shift})`);
    }
  }

  // Labels stand in order of importance. One that would cover an earlier one, or lie under another place's dot, is hidden.
  function tidyLabels() {
    spreadNumbers();
    const dots = [...map.querySelectorAll(":is(.place, .lost) circle")].map((dot) => dot.getBoundingClientRect());
    const taken = [...map.querySelectorAll(".badge, .start circle, .chosen .pin text")].map((shown) => shown.getBoundingClientRect());
    const labels = [".start", ".goal", ".lost", ".choke", ".place"].flatMap((kind) => [...map.querySelectorAll(`.pin${kind} text`)]);
    const covered = labels.map((label) => {
      const a = label.getBoundingClientRect();
      const letters = new DOMRect(a.x, a.y + 5, a.width, a.height - 10);
      return taken.some((b) => overlap(a, b)) || label.closest(".place, .lost") !== null && dots.some((dot) => overlap(letters, dot)) || !taken.push(a);
    });
    labels.forEach((label, i) => label.classList.toggle("covered", covered[i]));
  }

  function flyTo(box) {
    const [from, to, start] = [view, fitting(box), performance.now()];
    const duration = matchMedia("(prefers-reduced-motion)").matches ? 1 : 350;
    cancelAnimationFrame(flight);
    (function step() {
      const share = Math.min((performance.now() - start) / duration, 1);
      const between = (key) => from[key] + (to[key] - from[key]) * share * (2 - share);
      show({ x: between("x"), y: between("y"), pixel: between("pixel") });
      if (share < 1) flight = requestAnimationFrame(step);
    })();
  }

  function pointAt({ clientX, clientY }) {
    const frame = map.getBoundingClientRect();
    return { x: view.x + (clientX - frame.left - frame.width / 2) * view.pixel, y: view.y + (clientY - frame.top - frame.height / 2) * view.pixel };
  }

  function zoom(factor, about = view) {
    cancelAnimationFrame(flight);
    factor = clamp(view.pixel * factor, 0.02, Math.max(fitting(whole).pixel, view.pixel)) / view.pixel;
    show({ x: about.x + (view.x - about.x) * factor, y: about.y + (view.y - about.y) * factor, pixel: view.pixel * factor });
  }

  const pan = (right, down) => show({ ...view, x: view.x + right * view.pixel, y: view.y + down * view.pixel });

  function showLayers() {
    for (const box of boxes) {
      for (const layer of review.querySelectorAll(`[data-layer="${box.value}"]`)) layer.classList.toggle("off", !box.checked);
    }
    map.classList.toggle("on-art", review.querySelector("input[value=art]")?.checked === true);
    remember();
    tidyLabels();
  }

  function choose(finding) {
    for (const part of review.querySelectorAll("[data-finding], [data-of]")) {
      part.classList.toggle("chosen", (part.dataset.finding ?? part.dataset.of) === finding);
    }
    review.querySelector("input[value=findings]").checked = true;
    showLayers();
    flyTo(boxOf(map.querySelector(`[data-finding="${finding}"]`).dataset.box));
    const item = review.querySelector(`button[data-finding="${finding}"]`);
    item.closest("details")?.setAttribute("open", "");
    return item;
  }

  review.addEventListener("change", showLayers);
  review.addEventListener("click", (event) => {
    const { finding, zoom: factor } = event.target.closest("button")?.dataset ?? {};
    if (finding) {
      choose(finding);
      map.scrollIntoView({ block: "nearest" });
    } else if (factor === "home") flyTo(home);
    else if (factor) zoom(Number(factor));
  });

  const fingers = new Map();
  let pressed;
  map.addEventListener("pointerdown", (event) => {
    cancelAnimationFrame(flight);
    fingers.set(event.pointerId, event);
    pressed = event;
    map.setPointerCapture(event.pointerId);
  });
  map.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (before) {
      fingers.set(event.pointerId, event);
      const other = [...fingers.values()].find((finger) => finger !== event);
      const apart = (finger) => Math.max(Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY), 1);
      if (other) {
        zoom(apart(before) / apart(event), pointAt({ clientX: (other.clientX + before.clientX) / 2, clientY: (other.clientY + before.clientY) / 2 }));
        pan((before.clientX - event.clientX) / 2, (before.clientY - event.clientY) / 2);
      } else pan(before.clientX - event.clientX, before.clientY - event.clientY);
    }
    const at = toGround.transformPoint(pointAt(event));
    const digits = clamp(Math.ceil(-Math.log10(Math.hypot(toGround.a, toGround.b) * view.pixel)), 0, 9);
    review.querySelector("output").value = `(${at.x.toFixed(digits)}, ${at.y.toFixed(digits)})`;
  });
  map.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  map.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    const mark = pressed?.target.closest(".mark");
    if (mark && Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) < 5) {
      choose(mark.dataset.finding).scrollIntoView({ block: "nearest" });
    }
  });
  // The wheel and one finger scroll the page, wherever they are. The map takes Ctrl with the wheel, which is also a touchpad's pinch, and two fingers.
  function tip(text) {
    const shown = Object.assign(review.querySelector(".tip"), { textContent: text, hidden: false });
    clearTimeout(tipping);
    tipping = setTimeout(() => (shown.hidden = true), 1200);
  }
  map.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return tip("Hold Ctrl to zoom");
    event.preventDefault();
    zoom(Math.exp(clamp(event.deltaY * (event.deltaMode ? 30 : 1), -40, 40) / 120), pointAt(event));
  }, { passive: false });
  map.addEventListener("touchmove", (event) => {
    if (event.touches.length > 1 && event.cancelable) event.preventDefault();
    else if (fingers.size === 0) tip("Move the map with two fingers");
  }, { passive: false });
  map.addEventListener("keydown", (event) => {
    const act = {
      ArrowLeft: () => pan(-60, 0), ArrowRight: () => pan(60, 0), ArrowUp: () => pan(0, -60), ArrowDown: () => pan(0, 60),
      "+": () => zoom(0.7), "=": () => zoom(0.7), "-": () => zoom(1 / 0.7), Home: () => flyTo(home),
    }[event.key];
    if (act && !event.ctrlKey && !event.metaKey && !event.altKey) {
      act();
      event.preventDefault();
    }
  });

  const before = recall();
  for (const box of boxes) box.checked = before.ticks?.[box.value] ?? box.defaultChecked;
  show(before.view ?? fitting(home));
  showLayers();
  // A map that shows all the level goes on doing so at another size.
  let fitted = fitting(home).pixel;
  new ResizeObserver(() => {
    const wasHome = Math.abs(view.pixel / fitted - 1) < 1e-6;
    fitted = fitting(home).pixel;
    show(wasHome ? fitting(home) : view);
  }).observe(map);
}

// A game has many maps, so each is set up when it comes near the window, or is to be printed.
const waiting = new Set(document.querySelectorAll(".review:has(.map)"));
const wake = (review) => waiting.delete(review) && setUp(review);
const nearing = new IntersectionObserver((entries) => entries.forEach((entry) => entry.isIntersecting && wake(entry.target)), { rootMargin: "100%" });
waiting.forEach((review) => nearing.observe(review));
wake(waiting.values().next().value);
addEventListener("beforeprint", () => [...waiting].forEach(wake));
