// Checks for JSON from outside. A shape is a function that returns a copy of the parts that it names, or throws.

const where = (holds) => (value) => {
  if (!holds(value)) throw new TypeError("it has another shape");
  return value;
};

export const text = where((value) => typeof value === "string");
export const flag = where((value) => typeof value === "boolean");
export const number = where(Number.isFinite);
export const oneOf = (...choices) => where((value) => choices.includes(value));

export const optional = (shape) => (value) => (value === undefined || value === null ? undefined : shape(value));

export const listOf = (shape, length) => (value) =>
  where((list) => Array.isArray(list) && list.length === (length ?? list.length))(value).map(shape);

export const fields = (shapes) => (value) => {
  where((record) => typeof record === "object" && record !== null)(value);
  const checked = Object.entries(shapes).map(([name, shape]) => [name, shape(value[name])]);
  return Object.fromEntries(checked.filter(([, part]) => part !== undefined));
};

// Undefined for a value of another shape.
export function attempt(shape, value) {
  try {
    return shape(value);
  } catch {
    return undefined;
  }
}
