// What the live figures draw with. A drawing is the text of an SVG, and names its colours as
// colours.css does. make joins this file, figures/*.js and controls.js into one script.
"use strict";

// Each file in figures/ adds one entry, under the name of its still:
//   title                 what the figure shows
//   controls              a slider has `least` and `most`, and a menu has `options`
//   timeline              if it can be played: the `first` step shown, last(settings) and `seconds` a step
//   work_out(settings)    the facts, from the controls' values and the `step`
//   draw(facts, width)    {height, shapes}, for a width in pixels from 280 to WIDEST_DRAWING
//   describe(facts)       the same in words
const FIGURES = {};
const WIDEST_DRAWING = 700, NARROW_DRAWING = 560;

const indices = (count) => Array.from({ length: count }, (_, n) => n);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function first_settings(figure) {
    const settings = { step: figure.timeline?.first };
    for (const control of figure.controls) settings[control.name] = control.value;
    return settings;
}

const svg = {
    number: (value) => Math.round(value * 100) / 100,

    shape(tag, attributes, content = "") {
        const written = Object.entries(attributes).map(([name, value]) => {
            const is_colour = (name === "fill" || name === "stroke") && value !== "none";
            if (is_colour) return `${name}="var(--${value})"`;
            return `${name}="${typeof value === "number" ? svg.number(value) : value}"`;
        });
        return `<${tag} ${written.join(" ")}>${content}</${tag}>`;
    },

    box: (x, y, width, height, fill, more = {}) =>
        svg.shape("rect", { x, y, width, height, fill, stroke: "edge", ...more }),

    frame: (x, y, width, height) =>
        svg.box(x, y, width, height, "none", { stroke: "ink", "stroke-width": 1.5 }),

    // y is the middle of the line of text.
    text: (x, y, words, { size = 13, anchor = "start", fill = "ink" } = {}) =>
        svg.shape("text", { x, y: y + 0.35 * size, "font-size": size, "text-anchor": anchor, fill }, words),

    note: (x, y, words, anchor = "start") => svg.text(x, y, words, { size: 11, anchor, fill: "faint" }),

    line(points, stroke, thickness = 1) {
        const listed = points.map((point) => point.map(svg.number).join(",")).join(" ");
        return svg.shape("polyline", { points: listed, fill: "none", stroke, "stroke-width": thickness });
    },

    arrow([from_x, from_y], [x, y], stroke) {
        const angle = Math.atan2(y - from_y, x - from_x);
        const barb = (spread) => [x - 5 * Math.cos(angle + spread), y - 5 * Math.sin(angle + spread)];
        return [svg.line([[from_x, from_y], [x, y]], stroke), svg.line([barb(0.45), [x, y], barb(-0.45)], stroke)];
    },

    // Entries are [colour, meaning]. They flow on to further lines, so it returns where it ended.
    key(top, width, entries) {
        const LINE = 20, LETTER = 6.2, shapes = [];
        let x = 1, y = top;
        for (const [fill, meaning] of entries) {
            const needed = 30 + LETTER * meaning.length;
            if (x > 1 && x + needed > width + 12) {
                x = 1;
                y += LINE;
            }
            shapes.push(svg.box(x, y, 12, 12, fill), svg.note(x + 18, y + 6, meaning));
            x += needed;
        }
        return { shapes, bottom: y + LINE };
    },

    whole(figure, facts, width, margin = 0) {
        const { height, shapes } = figure.draw(facts, width - 2 * margin);
        const whole_height = Math.ceil(height) + 2 * margin;
        const ground = { x: -margin, y: -margin, width, height: whole_height, fill: "paper" };
        const lines = [`<title>${figure.title}</title>`, svg.shape("rect", ground), ...shapes.flat(Infinity)];
        const attributes = {
            xmlns: "http://www.w3.org/2000/svg",
            viewBox: `${-margin} ${-margin} ${width} ${whole_height}`,
            width,
            height: whole_height,
            role: "img",
            "font-family": "sans-serif",
        };
        return svg.shape("svg", attributes, `\n${lines.join("\n")}\n`);
    },
};
