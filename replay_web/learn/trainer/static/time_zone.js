/** The server needs the device's time zone to know when "today" ends. */

/** @returns {boolean} Whether the server had another, or none. */
export function noteTimeZone() {
  const zone = `utc_offset=${-new Date().getTimezoneOffset()}`;
  const isNoted = () => document.cookie.split("; ").includes(zone);
  const wasNoted = isNoted();
  document.cookie = `${zone}; path=/; max-age=31536000; samesite=lax`;
  return !wasNoted && isNoted();
}
