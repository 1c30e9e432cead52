// Draws the scene that kmeans_playground.py sends, and reports clicks. All clustering is Python's.

const WIDTH = 16;
const HEIGHT = 10;
const PAUSE_MS = 600;
const COLOURS = [
  "#1f77b4", "#ff7f0e", "#2ca02c", "#9467bd", "#d62728",
  "#17becf", "#e377c2", "#bcbd22", "#8c564b", "#7f7f7f",
];

const TEMPLATE = `
  <div class="controls">
    <label>A click places
      <select name="placing">
        <option value="point">Points</option>
        <option value="centroid">Centroids</option>
      </select>
    </label>
    <select name="sample" aria-label="Sample"><option value="">Load a sample</option></select>
    <button data-do="random centroid">Random centroid</button>
    <button data-do="remove centroids">Remove centroids</button>
    <button data-do="clear">Clear</button>
  </div>
  <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="The points and centroids">
    <g class="drawing"></g><g class="centroids"></g>
  </svg>
  <div class="controls">
    <button name="step"></button>
    <button name="run"></button>
    <button data-do="rewind">Rewind</button>
    <span role="status"></span>
  </div>`;

const colour = (label) => COLOURS[label % COLOURS.length];
const onScreen = ([x, y]) => [x, HEIGHT - y];

function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function line(kind, places, stroke) {
  return shape("polyline", { class: kind, points: places.map(onScreen).join(" "), stroke });
}

function drawPoints(layer, { points, labels, history }) {
  const centroids = history.at(-1);
  const spokes = labels.map((j, i) => line("spoke", [points[i], centroids[j]], colour(j)));
  const trails = centroids.map((_, j) => line("trail", history.map((at) => at[j]), "black"));
  const dots = points.map(onScreen).map(([cx, cy], i) => {
    const fill = labels.length ? colour(labels[i]) : "grey";
    return shape("circle", { class: "point", cx, cy, r: 0.1, fill });
  });
  layer.replaceChildren(...spokes, ...dots, ...trails);
}

// The discs are kept from one scene to the next, so that they glide to their new places.
function drawCentroids(layer, centroids) {
  while (layer.children.length > centroids.length) layer.lastChild.remove();
  centroids.map(onScreen).forEach(([x, y], j) => {
    const disc = layer.children[j] ?? shape("circle", { r: 0.26, fill: colour(j) });
    disc.style.transform = `translate(${x}px, ${y}px)`;
    if (!disc.parentNode) layer.append(disc);
  });
}

function render({ model, el }) {
  el.classList.add("kmeans-playground");
  el.innerHTML = TEMPLATE;
  const find = (selector) => el.querySelector(selector);
  const [placing, sample, step, run] = ["placing", "sample", "step", "run"].map((name) =>
    find(`[name=${name}]`),
  );
  const board = find("svg");
  let running = false;
  let timer;

  function draw() {
    const scene = model.get("scene");
    drawPoints(find(".drawing"), scene);
    drawCentroids(find(".centroids"), scene.history.at(-1));
    find("[role=status]").textContent = scene.status;
    running &&= Boolean(scene.next);
    step.textContent = scene.next ?? "Assign";
    run.textContent = running ? "Pause" : "Run";
    step.disabled = run.disabled = !scene.next;
    // The next step is asked for only once this one has arrived, however slow the kernel is.
    clearTimeout(timer);
    if (running) timer = setTimeout(() => model.send({ do: "step" }), PAUSE_MS);
  }

  function send(message) {
    running = false;
    draw();
    model.send(message);
  }

  // On press, not on click: a redraw between the press and the release would swallow the click.
  board.onpointerdown = (event) => {
    if (event.button !== 0) return;
    // Jupyter would take Shift and a click for selecting cells.
    event.preventDefault();
    const pointer = new DOMPoint(event.clientX, event.clientY);
    const { x, y } = pointer.matrixTransform(board.getScreenCTM().inverse());
    send({ do: event.shiftKey ? "centroid" : placing.value, at: onScreen([x, y]) });
  };
  sample.append(...model.get("samples").map((name) => new Option(name)));
  sample.onchange = () => {
    send({ do: "sample", name: sample.value });
    sample.value = "";
  };
  for (const button of el.querySelectorAll("[data-do]")) {
    button.onclick = () => send({ do: button.dataset.do });
  }
  step.onclick = () => send({ do: "step" });
  run.onclick = () => {
    running = !running;
    draw();
  };
  model.on("change:scene", draw);
  draw();
  return () => {
    clearTimeout(timer);
    model.off("change:scene", draw);
  };
}

export default { render };
