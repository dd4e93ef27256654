// A block's threads as fibres. This file is built without the sanitizer, which would only slow the switching.

#include "Blocks.h"

#include <memory>
#include <vector>

dim3 threadIdx;
dim3 blockIdx;
dim3 blockDim;
dim3 gridDim;

/// Saves the x86-64 callee-saved registers and the stack pointer, and carries on with another stack. Unlike
/// swapcontext(), it makes no system call.
extern "C" void switchStack(void** saved, void* next);
asm(R"(
    .pushsection .text
    .type switchStack, @function
switchStack:
    push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15
    mov %rsp, (%rdi)
    mov %rsi, %rsp
    pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp
    pop %rax
    jmp *%rax
    .popsection
)");

namespace emulator {
namespace {

constexpr unsigned lanes = 32;

enum class Stop { AtWarp, AtBarrier, Finished };

struct Fibre {
    std::vector<void*> stack = std::vector<void*>(8192);
    void* top = nullptr;
    Stop stop = Stop::Finished;
};

struct Block {
    const std::function<void()>* thread = nullptr;
    std::vector<Fibre> fibres;
    void* scheduler = nullptr;
    void* shared = nullptr;
    std::array<std::uint64_t, lanes> given{};
    std::array<std::uint64_t, lanes> taken{};
    bool backwards = false;
} block;

void pause(Stop stop)
{
    Fibre& fibre = block.fibres[threadIdx.x];
    fibre.stop = stop;
    switchStack(&fibre.top, block.scheduler);
}

void runThreads()
{
    for (;;) {
        (*block.thread)();
        pause(Stop::Finished);
    }
}

void addFibres(unsigned count)
{
    constexpr int savedRegisters = 6;
    while (block.fibres.size() < count) {
        Fibre& fibre = block.fibres.emplace_back();
        void** start = &fibre.stack.back() - 1; // aligned as after a call
        *start = reinterpret_cast<void*>(runThreads);
        fibre.top = static_cast<void*>(start - savedRegisters);
    }
}

unsigned inTurn(unsigned index, unsigned count)
{
    return block.backwards ? count - 1 - index : index;
}

/// Runs the warp up to a barrier or its end, and says which. AtWarp means that its lanes parted.
Stop runWarp(unsigned warp)
{
    Fibre* fibres = &block.fibres[std::size_t{warp} * lanes];
    for (;;) {
        for (unsigned turn = 0; turn < lanes; ++turn) {
            threadIdx.x = warp * lanes + inTurn(turn, lanes);
            switchStack(&block.scheduler, block.fibres[threadIdx.x].top);
        }
        if (std::count_if(fibres, fibres + lanes,
                          [&](const Fibre& fibre) { return fibre.stop == fibres->stop; }) < lanes)
            return Stop::AtWarp;
        if (fibres->stop != Stop::AtWarp)
            return fibres->stop;
        block.taken = block.given;
    }
}

bool runBlock()
{
    const unsigned warps = blockDim.x / lanes;
    for (;;) {
        const Stop first = runWarp(inTurn(0, warps));
        for (unsigned turn = 1; turn < warps; ++turn)
            if (runWarp(inTurn(turn, warps)) != first)
                return false;
        if (first != Stop::AtBarrier)
            return first == Stop::Finished;
    }
}

} // namespace

const std::array<std::uint64_t, lanes>& exchange(std::uint64_t value)
{
    block.given[threadIdx.x % lanes] = value;
    pause(Stop::AtWarp);
    return block.taken;
}

bool runGrid(const cudaLaunchConfig_t& config, const std::function<void()>& thread)
{
    gridDim = config.gridDim;
    blockDim = config.blockDim;
    std::vector<std::byte> shared(config.dynamicSmemBytes);
    block.thread = &thread;
    block.shared = shared.data();
    addFibres(blockDim.x);
    for (blockIdx.x = 0; blockIdx.x < gridDim.x; ++blockIdx.x) {
        std::ranges::fill(shared, std::byte{0xFF});
        block.backwards = !block.backwards;
        if (!runBlock()) {
            block.fibres.clear(); // some stand in the middle of the kernel
            return false;
        }
    }
    return true;
}

} // namespace emulator

void* sharedBytes()
{
    return emulator::block.shared;
}

void __syncthreads() // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)
{
    emulator::pause(emulator::Stop::AtBarrier);
}
