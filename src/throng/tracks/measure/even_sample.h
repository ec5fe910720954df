#pragma once

#include <cstddef>
#include <vector>

namespace throng {

/// Every so many of the items that it is offered; ever fewer, so that their weight stays bounded.
template <class Item>
class EvenSample {
public:
    explicit EvenSample(std::size_t max_weight) : max_weight_(max_weight) {}

    /// `make` is called only for an item that is kept.
    template <class Make>
    void offer(std::size_t weight, const Make& make) {
        if (offered_++ % stride_ != 0) return;
        items_.push_back(make());
        weights_.push_back(weight);
        for (weight_ += weight; weight_ > max_weight_ && items_.size() > 2;) halve();
    }

    const std::vector<Item>& items() const { return items_; }
    std::vector<Item> take() && { return std::move(items_); }
    std::size_t stride() const { return stride_; }

private:
    void halve() {
        const std::size_t kept = (items_.size() + 1) / 2;
        weight_ = weights_[0];
        for (std::size_t i = 1; i < kept; ++i) {
            items_[i] = std::move(items_[2 * i]);
            weight_ += weights_[i] = weights_[2 * i];
        }
        items_.resize(kept);
        weights_.resize(kept);
        stride_ *= 2;
    }

    std::size_t max_weight_;
    std::size_t weight_ = 0;
    std::size_t offered_ = 0;
    std::size_t stride_ = 1;
    std::vector<Item> items_;
    std::vector<std::size_t> weights_;
};

}  // namespace throng
