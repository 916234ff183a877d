package dev.steward.kit.settings;

import java.util.function.Supplier;

/** The stored {@link Region}, kept at hand. Settings count only at first start; after that, changing it is a write. */
public final class Regions {
    public static final String KEY = "region";

    private final Cached<Region> region;

    public Regions(Preferences preferences, Supplier<Region> initial) {
        region = new Cached<>(() -> preferences.getOrStore(KEY, Region.class, initial));
        preferences.watch(region::reload);
        region.get();
    }

    public void reload() {
        region.reload();
    }

    public Region current() {
        return region.get();
    }
}
