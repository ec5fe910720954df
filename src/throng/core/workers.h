#pragma once

#include <cstddef>
#include <memory>

namespace throng {

/// A parallel loop on a set number of threads.
class Workers {
public:
    explicit Workers(int threads);
    ~Workers();

    int threads() const { return threads_; }

    /// Calls `work(begin, end)` on ranges that together cover 0 to `count`. Each begins at a
    /// multiple of `grain`; beyond that, the cuts depend on timing and must not affect the result.
    template <class Work>
    void for_ranges(std::size_t count, std::size_t grain, const Work& work) const {
        if (threads_ > 1 && count > grain) {
            share(count, grain, &work, [](const void* erased, std::size_t begin, std::size_t end) {
                (*static_cast<const Work*>(erased))(begin, end);
            });
        } else if (count > 0) {
            work(std::size_t{0}, count);
        }
    }

    /// Calls `work(i)` for each i below `count`.
    template <class Work>
    void for_each(std::size_t count, const Work& work) const {
        for_ranges(count, 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) work(i);
        });
    }

private:
    using Call = void (*)(const void*, std::size_t, std::size_t);
    void share(std::size_t count, std::size_t grain, const void* work, Call call) const;

    struct Arena;
    int threads_;
    std::unique_ptr<Arena> arena_;
};

}  // namespace throng
