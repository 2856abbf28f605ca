declare module 'svg-to-pdfkit' {
  export default function drawSvg(
    doc: PDFKit.PDFDocument,
    svg: string,
    x: number,
    y: number,
    options: { width: number; height: number; assumePt: boolean; fontCallback(family: string): string },
  ): void;
}
