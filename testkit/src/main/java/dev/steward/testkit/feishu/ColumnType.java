package dev.steward.testkit.feishu;

import java.util.Arrays;

enum ColumnType {
    TEXT(1, "Text", ApiError.BAD_TEXT),
    NUMBER(2, "Number", ApiError.BAD_NUMBER),
    SELECT(3, "SingleSelect", ApiError.BAD_SELECT),
    MULTI_SELECT(4, "MultiSelect", ApiError.BAD_MULTI_SELECT),
    DATE(5, "DateTime", ApiError.BAD_DATE),
    CHECKBOX(7, "Checkbox", ApiError.BAD_CHECKBOX),
    PERSON(11, "User", ApiError.BAD_PERSON),
    URL(15, "Url", ApiError.BAD_URL),
    LINK(18, "SingleLink", ApiError.BAD_LINK),
    FORMULA(20, "Formula", ApiError.TYPE_MISMATCH),
    CREATED_TIME(1001, "CreatedTime", ApiError.TYPE_MISMATCH),
    MODIFIED_TIME(1002, "ModifiedTime", ApiError.TYPE_MISMATCH),
    AUTO_NUMBER(1005, "AutoNumber", ApiError.TYPE_MISMATCH);

    final int code;
    final String uiType;
    final ApiError badValue;

    ColumnType(int code, String uiType, ApiError badValue) {
        this.code = code;
        this.uiType = uiType;
        this.badValue = badValue;
    }

    static ColumnType of(int code) {
        return Arrays.stream(values())
                .filter(type -> type.code == code)
                .findFirst()
                .orElseThrow(() -> ApiError.BAD_BODY.because("field type " + code + " is not simulated"));
    }

    boolean isReadOnly() {
        return this == FORMULA || this == CREATED_TIME || this == MODIFIED_TIME || this == AUTO_NUMBER;
    }

    boolean isSelect() {
        return this == SELECT || this == MULTI_SELECT;
    }

    boolean canBePrimary() {
        return this == TEXT || this == NUMBER || this == DATE || this == URL || this == FORMULA;
    }
}
