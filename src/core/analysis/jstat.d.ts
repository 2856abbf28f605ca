declare module 'jstat' {
  const jStat: {
    normal: {
      cdf(value: number, mean: number, deviation: number): number;
      inv(probability: number, mean: number, deviation: number): number;
    };
    studentt: { cdf(t: number, degrees: number): number; inv(probability: number, degrees: number): number };
  };
  export default jStat;
}
