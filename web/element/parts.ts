// The element's only import of the rest of the code. The classic script's build replaces this file.

export const loadMount = () => import("./mount.tsx");
