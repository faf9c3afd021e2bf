// Lengths of time and days of the week, in words.

const SETS_OF_DAYS = {
  "mon,tue,wed,thu,fri": "Weekdays",
  "sat,sun": "Weekends",
  "mon,tue,wed,thu,fri,sat,sun": "Every day",
};

const twoDigits = (number) => String(number).padStart(2, "0");

// Such as "8:05" or "1:08:05".
export function countdown(seconds) {
  const whole = Math.ceil(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(whole % 60)}`;
}

// The two largest units, such as "1 h 8 min".
export function roughly(seconds) {
  const units = [["d", 86400, Infinity], ["h", 3600, 24], ["min", 60, 60], ["s", 1, 60]];
  const counts = units.map(([name, length, most]) => [Math.floor(Math.ceil(seconds) / length) % most, name]);
  const first = counts.findIndex(([count]) => count);
  return counts.slice(first, first + 2).filter(([count]) => count).flat().join(" ") || "0 s";
}

// The date is read as written: it is the lamp's, which may be in another zone than the phone.
export function daysOf({ days, next }) {
  const named = (day) => day[0].toUpperCase() + day.slice(1);
  if (days.length) return SETS_OF_DAYS[days] ?? days.map(named).join(", ");
  return new Date(next.slice(0, 10)).toLocaleDateString("en", { weekday: "long", timeZone: "UTC" });
}
