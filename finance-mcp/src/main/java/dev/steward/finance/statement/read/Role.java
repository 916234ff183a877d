package dev.steward.finance.statement.read;

/** What a column holds. A column takes the first role that has its heading, in this order. */
public enum Role {
    DATE,
    TIME,
    DIRECTION,
    OUT,
    IN,
    AMOUNT,
    FEE,
    BALANCE,
    CURRENCY,
    ORIGINAL_AMOUNT,
    ORIGINAL_CURRENCY,
    STATUS,
    PARTY,
    /** The other party of money that comes in, where the party's column then names the owner. */
    PAYER,
    DETAIL,
    LABEL,
    METHOD,
    ORDER,
    NOTE,
    ACCOUNT
}
