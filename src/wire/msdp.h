// The marks within an MSDP message. MSSP uses the first two.
#pragma once

enum {
    MSDP_VARIABLE = 1,
    MSDP_VALUE,
    MSDP_TABLE_OPEN,
    MSDP_TABLE_CLOSE,
    MSDP_ARRAY_OPEN,
    MSDP_ARRAY_CLOSE,
};
