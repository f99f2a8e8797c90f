/** The colours of everything drawn. Each is any CSS colour. */
export interface Theme {
  ground: string;
  gridLine: string;
  wall: string;
  wallEdge: string;
  /** Mixed into the ground where a cell costs more than 1. */
  mud: string;
  /** Mixed into the ground where a cell costs less than 1. */
  road: string;
  /** Text and outlines. */
  ink: string;
  path: string;
  safe: string;
  /** Where a tower would cut a route. */
  blocking: string;
  idle: string;
  warn: string;
  attack: string;
  /** Ground that was never seen. Defaults to the light theme's. */
  fog?: string;
  /** By team, repeating. */
  teams: readonly string[];
  /** Stops from low to high. */
  scale: readonly string[];
}

// Hues follow Okabe and Ito's palette, and scales change steadily in lightness, so that both read with any
// colour vision. States also differ in line style.
export const lightTheme: Readonly<Theme> = Object.freeze({
  ground: '#f8f9fb',
  gridLine: '#1b243311',
  wall: '#b4bdcc',
  wallEdge: '#7d899e',
  mud: '#b58a4c',
  road: '#9fd6cf',
  ink: '#1b2433',
  path: '#2458d6',
  safe: '#00805e',
  blocking: '#8f2fb5',
  idle: '#62718a',
  warn: '#c98200',
  attack: '#d1400f',
  fog: '#2b3445',
  teams: Object.freeze(['#0072b2', '#b8478b', '#00805e', '#8a7400']),
  scale: Object.freeze(['#fbe98a', '#6ccd5a', '#1f9e89', '#31688e', '#440154']),
});

export const darkTheme: Readonly<Theme> = Object.freeze({
  ground: '#151a23',
  gridLine: '#ffffff0b',
  wall: '#353f52',
  wallEdge: '#5b6a86',
  mud: '#7a5a2e',
  road: '#235a5c',
  ink: '#eef2f8',
  path: '#8fb4ff',
  safe: '#3ddbac',
  blocking: '#dc9bff',
  idle: '#8494b0',
  warn: '#f5c13d',
  attack: '#ff6b3d',
  fog: '#05070a',
  teams: Object.freeze(['#56b4e9', '#ee8fc4', '#3ddbac', '#f0e442']),
  scale: Object.freeze(['#46327e', '#31688e', '#1f9e89', '#6ccd5a', '#fde725']),
});

export const teamColor = (theme: Theme, team: number): string =>
  theme.teams[team % theme.teams.length] ?? theme.idle;
