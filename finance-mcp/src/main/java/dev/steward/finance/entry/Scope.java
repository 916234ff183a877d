package dev.steward.finance.entry;

public enum Scope {
    PERSONAL,
    FAMILY
}
