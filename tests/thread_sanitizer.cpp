// What Qt needs to run under ThreadSanitizer, whose own names are reserved ones.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)

#include <linux/sched.h>

extern "C" {

int __interceptor_clone(int (*start)(void*), void* stack, int flags, void* argument, int* descriptor);

/// QProcess lends its memory to a starting child, and the sanitizer stops at that.
int clone(int (*start)(void*), void* stack, int flags, void* argument, int* descriptor) {
    return __interceptor_clone(start, stack, flags & ~(CLONE_VM | CLONE_VFORK), argument, descriptor);
}

/// It cannot see that Qt Test has waited for its watchdog thread.
const char* __tsan_default_suppressions() {
    return "called_from_lib:libQt6Test.so\nrace:QWaitCondition::~QWaitCondition\n";
}
}

// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
