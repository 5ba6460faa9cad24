/** A chart as a picture that stands alone: title, plot, axis label and legend. */

import type { Chart } from "../protocol/results";
import { download } from "../ui/files";
import { type Pen, paint } from "./lines";
import { FAINT, FONT } from "./plot";

const MARGIN = 16;
const ROW = 22;

export function saveImage(chart: Chart, plot: HTMLCanvasElement, legend: Pen[]): void {
  const { clientWidth: width, clientHeight: height } = plot;
  const canvas = document.createElement("canvas");
  canvas.width = (width + 2 * MARGIN) * devicePixelRatio;
  canvas.height = (height + 2 * MARGIN + (legend.length + 2) * ROW) * devicePixelRatio;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = paint("card");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.translate(MARGIN, MARGIN);
  context.textBaseline = "middle";
  context.fillStyle = paint("ink");

  context.font = `800 15px ${FONT}`;
  context.fillText(chart.title, 0, ROW / 2, width);
  context.drawImage(plot, 0, ROW, width, height);
  context.font = `600 13px ${FONT}`;
  const labelWidth = context.measureText(chart.x_label).width;
  context.fillText(chart.x_label, (width - labelWidth) / 2, height + 1.5 * ROW);

  context.lineWidth = 2.5;
  context.lineCap = "round";
  legend.forEach(({ label, colour, dash, faint }, index) => {
    const y = height + (index + 2.5) * ROW;
    context.strokeStyle = paint(colour, faint ? FAINT : 1);
    context.setLineDash(dash);
    context.stroke(new Path2D(`M0 ${y}h28`));
    context.fillText(label, 36, y, width - 36);
  });
  canvas.toBlob((image) => image && download(`bellman-${chart.id}.png`, image));
}
