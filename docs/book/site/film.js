// Turns each picture that lists its frames into a film. It plays once when it first comes into view,
// unless the reader has asked for less motion. The controls are the browser's own, so keys work.
for (const picture of document.querySelectorAll("img[data-frames]")) {
    const MILLISECONDS_A_FRAME = 100;
    const addresses = picture.dataset.frames.split(" "), last = addresses.length - 1;
    const film = Object.assign(document.createElement("div"), { className: "live film" });
    film.innerHTML = `<div class="controls" role="group">
        <div class="buttons"><button type="button" name="play">Play</button></div>
        <label class="slider">Frame <input type="range" max="${last}"><span class="count" aria-hidden="true"></span></label>
    </div>`;
    const [controls, button, slider, count] = film.querySelectorAll(".controls, button, input, .count");
    controls.ariaLabel = `The film ${picture.alt}`;
    picture.parentElement.replaceWith(film);
    film.append(picture);

    // Every frame is fetched when the film is first played. Until the next has come, the film waits.
    let frames = null, timer = null;

    function show(number) {
        picture.src = addresses[number];
        slider.value = number;
        count.textContent = `${String(number).padStart(String(last).length, "\u2007")} of ${last}`;
    }
    function pause() {
        clearInterval(timer);
        timer = null;
        button.textContent = "Play";
    }
    function advance() {
        const next = slider.valueAsNumber + 1;
        if (!frames[next].complete) return;
        show(next);
        if (next === last) pause();
    }
    function play() {
        frames ??= addresses.map((src) => Object.assign(new Image(), { src }));
        if (slider.valueAsNumber === last) show(0);
        timer = setInterval(advance, MILLISECONDS_A_FRAME);
        button.textContent = "Pause";
    }

    const autoplay = new IntersectionObserver((entries) => {
        if (!entries.at(-1).isIntersecting) return;
        autoplay.disconnect();
        if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play();
    }, { threshold: 0.5 });

    button.addEventListener("click", () => {
        autoplay.disconnect();
        (timer === null ? play : pause)();
    });
    slider.addEventListener("input", () => {
        autoplay.disconnect();
        pause();
        show(slider.valueAsNumber);
    });
    show(last);
    autoplay.observe(film);
}
