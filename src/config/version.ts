/** A public version in Python's normal form, as a wheel's file name needs it. */
export const versionPattern = /^\d+(\.\d+)*((a|b|rc)\d+)?(\.post\d+)?(\.dev\d+)?$/;
