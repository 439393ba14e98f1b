export const LOCK_SUFFIX = ".lock.json";
