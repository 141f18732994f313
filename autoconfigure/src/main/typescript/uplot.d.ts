// As much of uPlot as the dashboard uses.

type PlotData = (number | null)[][];

interface PlotOptions {
  width: number;
  height: number;
  cursor: object;
  scales: Record<string, { range: (plot: uPlot, min: number, max: number) => number[] }>;
  axes: {
    values: (plot: uPlot, ticks: number[], axis: number, space: number, step: number) => string[];
    [option: string]: unknown;
  }[];
  series: { value: (plot: uPlot, value: number | null) => string; [option: string]: unknown }[];
}

declare class uPlot {
  static paths: { bars(options: { size: number[] }): unknown };
  constructor(options: PlotOptions, data: PlotData, area: HTMLElement);
  setData(data: PlotData): void;
  setSize(size: { width: number; height: number }): void;
  destroy(): void;
}
