export const EXAMPLES = new Map(
  Object.entries(import.meta.glob('../../../resources/courses/*.json', { eager: true, import: 'default' })).map(
    ([path, json]) => [path.replace(/^.*\/|\.json$/g, ''), json],
  ),
);
