package dev.steward.policy.outcome;

/** @param code stable, for programs to branch on */
public record Problem(String code, String message) {}
