package dev.steward.finance.entry;

/** The direction of an entry, whose amount is always positive. */
public enum Kind {
    EXPENSE,
    REFUND,
    /** Someone else's share of a bill, or an employer's repayment. */
    REIMBURSEMENT,
    INCOME,
    /** Between the owner's accounts, a card repayment or a loan. Never spending. */
    TRANSFER;

    /** Money that comes back for a purchase, and so lowers spending. */
    public boolean isReturn() {
        return this == REFUND || this == REIMBURSEMENT;
    }

    public boolean isSpending() {
        return this == EXPENSE || isReturn();
    }
}
