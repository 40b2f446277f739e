// One error under three methods. A step is a V cycle, or four sweeps, which take about as much arithmetic.
{
    const SWEEPS_A_STEP = 4, LAST_STEP = 30, DECADES = 12, SHADES = 8;

    const four_times = (sweep) => (level) => indices(SWEEPS_A_STEP).forEach(() => sweep(level));
    const sweeps_in = (step) => counted(SWEEPS_A_STEP * step, "sweep");
    const RUNNERS = [
        { name: "Jacobi", colour: "first", work: sweeps_in, advance: four_times(methods.jacobi_sweep) },
        {
            name: "SOR",
            colour: "second",
            work: sweeps_in,
            advance: four_times((level) => methods.sor_sweep(level, methods.best_omega(level))),
        },
        { name: "V cycle", colour: "third", work: (step) => counted(step, "cycle"), advance: methods.cycle },
    ];

    // The same noise every time, between -1 and 1, from Park and Miller's generator.
    function noise_source() {
        const MODULUS = 2147483647;
        let state = 20011;
        return () => {
            state = (48271 * state) % MODULUS;
            return (2 * state) / MODULUS - 1;
        };
    }

    const mode = (angle, j, i) => Math.sin(angle * j) * Math.sin(angle * i);
    const STARTS = {
        "a hump with noise": (j, i, N, noise) => 0.65 * mode(Math.PI / N, j, i) + 0.35 * noise(),
        "a smooth hump": (j, i, N) => mode(Math.PI / N, j, i),
        "ripples 4 points long": (j, i) => mode(Math.PI / 2, j, i),
        "a chessboard": (j, i, N) => mode(Math.PI - Math.PI / N, j, i),
        noise: (j, i, N, noise) => noise(),
    };

    const norm_of = ({ u }) => Math.sqrt(u.reduce((sum, value) => sum + value * value, 0));

    // `history` is the rms error after every step to the last, as a share of the first.
    function run(runner, { size, start, step }) {
        const level = methods.level_of(size), noise = noise_source();
        methods.for_each_inner(level, (at, j, i) => (level.u[at] = STARTS[start](j, i, size - 1, noise)));
        const first = norm_of(level), history = [];
        let shown;
        for (let done = 0; done <= LAST_STEP; done++) {
            history.push(norm_of(level) / first);
            if (done === step) shown = structuredClone(level);
            runner.advance(level);
        }
        return { ...runner, level: shown, step, history, work: runner.work(step) };
    }

    const work_out = (settings) => RUNNERS.map((runner) => run(runner, settings));

    function share_left({ history, step }) {
        const share = history[step];
        if (share < 10 ** -DECADES) return `under 1e-${DECADES}`;
        return share < 0.001 ? share.toExponential(2) : share.toPrecision(3);
    }

    // Every start lies within this scale, but SOR can make a rough error grow for a while.
    const on_scale = (value) => Math.max(-1, Math.min(1, value));

    // One path for each shade, made of runs along the rows, since a rectangle for each point is slow.
    function draw_field({ n, u }, x, y, side) {
        const shade_at = (j, i) => Math.round(SHADES * on_scale(u[j * n + i]));
        const paths = new Map();
        for (let j = 0; j < n; j++) {
            let first = 0;
            for (let i = 1; i <= n; i++) {
                const shade = shade_at(j, first);
                if (i < n && shade_at(j, i) === shade) continue;
                if (shade !== 0) paths.set(shade, `${paths.get(shade) ?? ""}M${first} ${n - 1 - j}h${i - first}v1H${first}z`);
                first = i;
            }
        }
        const shaded = [...paths].map(([shade, d]) =>
            svg.shape("path", { d, fill: shade > 0 ? "accent" : "fourth", "fill-opacity": Math.abs(shade) / SHADES }));
        const transform = `translate(${svg.number(x)} ${svg.number(y)}) scale(${(side / n).toFixed(4)})`;
        return [svg.shape("g", { transform, "shape-rendering": "crispEdges" }, shaded.join("\n")), svg.box(x, y, side, side, "none")];
    }

    function draw_middle_row({ level: { n, u }, colour }, x, y, side, height) {
        const middle = y + height / 2, row = u.subarray(((n - 1) / 2) * n, ((n + 1) / 2) * n);
        const points = indices(n).map((i) => [x + (side * (i + 0.5)) / n, middle - (height / 2) * on_scale(row[i])]);
        return [svg.line([[x, middle], [x + side, middle]], "edge"), svg.line(points, colour, 1.8)];
    }

    // A line ends where it leaves the bottom of the plot.
    function falling_points(history) {
        const points = history.map((share, step) => [step, -Math.log10(Math.max(share, Number.MIN_VALUE))]);
        const out = points.findIndex(([, decades]) => decades > DECADES);
        if (out < 0) return points;
        const before = points[out - 1][1], after = points[out][1];
        return [...points.slice(0, out), [out - 1 + (DECADES - before) / (after - before), DECADES]];
    }

    function draw_histories(runs, top, width, height) {
        const LEFT = 40, x = (step) => LEFT + ((width - LEFT - 10) * step) / LAST_STEP;
        const y = (decades) => top + (height * decades) / DECADES;
        const scale = [0, 4, 8, 12].map((decades) => [
            svg.line([[x(0), y(decades)], [x(LAST_STEP), y(decades)]], "rule"),
            svg.note(LEFT - 6, y(decades), decades === 0 ? "1" : `1e-${decades}`, "end"),
        ]);
        const lines = runs.map(({ history, step, colour }) => {
            const points = falling_points(history).map(([done, decades]) => [x(done), y(decades)]);
            const so_far = points.slice(0, step + 1), [cx, cy] = so_far.at(-1);
            const now = svg.shape("circle", { cx, cy, r: 3.5, fill: colour });
            return [svg.line(points, colour, 0.7), svg.line(so_far, colour, 2.4), now];
        });
        const steps = [0, 10, 20, 30].map((step) => svg.note(x(step), y(DECADES) + 12, step, "middle"));
        const meaning = svg.note(x(LAST_STEP / 2), y(DECADES) + 27, "steps, each one cycle or four sweeps", "middle");
        return [scale, lines, steps, meaning];
    }

    function draw(runs, width) {
        const FIELD_TOP = 40, ROW_HEIGHT = 56, PLOT_HEIGHT = 110;
        const place = width / runs.length, side = Math.min(place - 10, 170);
        const key = svg.key(FIELD_TOP + side + 10, width, [["accent", "error above zero"], ["fourth", "below zero"]]);
        const row_top = key.bottom + 26, plot_top = row_top + ROW_HEIGHT + 40;
        const panels = runs.map((own, n) => {
            const centre = (n + 0.5) * place, x = centre - side / 2;
            return [
                svg.text(centre, 10, own.name, { size: 14, anchor: "middle", fill: own.colour }),
                svg.note(centre, 28, own.work, "middle"),
                draw_field(own.level, x, FIELD_TOP, side),
                draw_middle_row(own, x, row_top, side, ROW_HEIGHT),
            ];
        });
        const shapes = [
            panels,
            key.shapes,
            svg.text(0, row_top - 14, "The error along the middle row"),
            svg.text(0, plot_top - 24, "The rms error, as a share of the first"),
            draw_histories(runs, plot_top, width, PLOT_HEIGHT),
        ];
        return { shapes, height: plot_top + PLOT_HEIGHT + 36 };
    }

    const describe = (runs) => `The share of the error that is left: ${runs.map((own) => `${own.name} ${share_left(own)}`).join(", ")}.`;

    FIGURES.error = {
        title: "The same error under Jacobi, SOR and the V cycle",
        controls: [
            { name: "start", label: "Start from", options: Object.keys(STARTS), value: "a hump with noise" },
            { name: "size", label: "Size", options: [17, 33, 65], value: 33 },
        ],
        timeline: { first: 3, last: () => LAST_STEP, seconds: 0.4 },
        work_out,
        draw,
        describe,
    };
}
