// Runs one case for each record on standard input, and writes the record back.
// The assembly beside this file defines run, which moves the record through the registers.
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>

struct {
    uint8_t memory[512];
    uint64_t vector[64], general[32], flags, address, signal, unused;
} record __attribute__((aligned(256)));

void run(void);

static sigjmp_buf recovery;

static void recover(int signal) {
    record.signal = signal;
    siglongjmp(recovery, 1);
}

int main(void) {
    static char stack[1 << 17];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, 0);
    struct sigaction action = {.sa_handler = recover, .sa_flags = SA_ONSTACK | SA_NODEFER};
    sigaction(SIGILL, &action, 0);
    sigaction(SIGFPE, &action, 0);
    sigaction(SIGSEGV, &action, 0);
    sigaction(SIGBUS, &action, 0);
    setvbuf(stdin, 0, _IOFBF, 1 << 16);
    setvbuf(stdout, 0, _IOFBF, 1 << 16);
    while (fread(&record, sizeof record, 1, stdin)) {
        if (!sigsetjmp(recovery, 0))
            run();
        fwrite(&record, sizeof record, 1, stdout);
    }
}
