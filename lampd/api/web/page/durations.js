// Lengths of time, times of day and days of the week, in words.

export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

const SETS_OF_DAYS = {
  "mon,tue,wed,thu,fri": "Weekdays",
  "sat,sun": "Weekends",
  "mon,tue,wed,thu,fri,sat,sun": "Every day",
};

export const twoDigits = (number) => String(number).padStart(2, "0");

let isTwelveHour = false;

export const setTwelveHour = (isChosen) => (isTwelveHour = isChosen);

// Gives "19:30" as it is, or as "7:30 pm" if the owner has chosen the 12-hour clock.
export function timeNamed(at) {
  const hour = Number(at.slice(0, 2));
  return isTwelveHour ? `${hour % 12 || 12}${at.slice(2)} ${hour < 12 ? "am" : "pm"}` : at;
}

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

export const daysNamed = (days) => SETS_OF_DAYS[days] ?? days.map((day) => day[0].toUpperCase() + day.slice(1)).join(", ");

// Such as "Fri 4 Mar". The date is read as written, since the lamp may be in another zone than the phone.
export function dateNamed(date) {
  const part = (style) => new Date(date).toLocaleDateString("en", { ...style, timeZone: "UTC" });
  return [{ weekday: "short" }, { day: "numeric" }, { month: "short" }].map(part).join(" ");
}
