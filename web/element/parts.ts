// The one way from the element to the rest of the code. The classic script's build replaces this file.

export const loadMount = () => import("./mount.tsx");
