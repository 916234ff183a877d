package dev.steward.runtime.phone;

import dev.steward.kit.settings.Settings;
import java.time.LocalTime;

/** When a phone may be disturbed by what nobody asked for. */
record Quiet(LocalTime from, LocalTime until, int dailyCap) {
    static Quiet of(Settings settings) {
        return new Quiet(
                settings.time("quiet_from").orElse(LocalTime.of(22, 0)),
                settings.time("quiet_until").orElse(LocalTime.of(8, 0)),
                settings.get("daily_pushes", Integer::parseUnsignedInt, "a whole number")
                        .orElse(3));
    }

    boolean allows(LocalTime time, int sentToday) {
        boolean quiet = from.isAfter(until)
                ? !time.isBefore(from) || time.isBefore(until)
                : !time.isBefore(from) && time.isBefore(until);
        return !quiet && sentToday < dailyCap;
    }
}
