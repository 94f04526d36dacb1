#include <stddef.h>

int memcmp(const void *first, const void *second, size_t size);
void *memcpy(void *target, const void *source, size_t size);
size_t strlen(const char *text);
