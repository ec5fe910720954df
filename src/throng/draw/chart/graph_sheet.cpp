#include "throng/draw/chart/graph_sheet.h"

#include "throng/draw/color_scale.h"

namespace throng::draw {
namespace {

constexpr double tick_length = 4;
constexpr double side_margin = 10;
constexpr double swatch_width = 28;
constexpr double key_row_height = 20;

/// At 1, 2 and 5 times the powers of ten, or at fewer where the range is wide.
std::vector<Tick> logarithmic_ticks(const Interval& range) {
    const auto first = static_cast<int>(std::floor(std::log10(range.low)));
    const auto last = static_cast<int>(std::ceil(std::log10(range.high)));
    std::vector<Tick> ticks;
    for (int power = first; power <= last; power += 1 + (last - first) / 8) {
        for (const double factor : {1, 2, 5}) {
            const double value = factor * std::pow(10.0, power);
            if ((factor == 1 || last - first < 5) && value >= range.low && value <= range.high)
                ticks.push_back({value, format_number(value)});
        }
    }
    return ticks;
}

/// Every how many ticks there is room for a label.
std::size_t stride_for(double needed, double room) {
    return static_cast<std::size_t>(std::max(std::ceil(needed / room), 1.0));
}

}  // namespace

Scale::Scale(const GraphAxis& axis, Interval values, double parts)
    : has_words_(!axis.words.empty()), is_logarithmic_(axis.is_logarithmic && !has_words_) {
    if (has_words_) {
        for (const std::string& word : axis.words)
            ticks_.push_back({static_cast<double>(ticks_.size()), word});
        range_ = {-0.5, static_cast<double>(ticks_.size()) - 0.5};
        return;
    }
    values.include(axis.shown);
    values =
        opened({std::max(values.low, axis.limits.low), std::min(values.high, axis.limits.high)});
    is_logarithmic_ = is_logarithmic_ && values.low > 0 && values.high >= 5 * values.low;
    constexpr double padding = 0.04;
    if (is_logarithmic_) {
        const double factor = std::pow(values.high / values.low, padding);
        range_ = {values.low / factor, values.high * factor};
        ticks_ = logarithmic_ticks(range_);
        return;
    }
    range_ = {values.low - padding * values.span(), values.high + padding * values.span()};
    ticks_ = round_ticks(range_, parts);
}

double Scale::share(double value) const {
    value = std::clamp(value, range_.low, range_.high);
    const double share = is_logarithmic_
                             ? std::log(value / range_.low) / std::log(range_.high / range_.low)
                             : (value - range_.low) / range_.span();
    return is_reversed_ ? 1 - share : share;
}

double Scale::widest_tick(const Painter& painter) const {
    double widest = 0;
    for (const Tick& tick : ticks_)
        widest = std::max(widest, painter.width_of(tick.label, ChartLayout::tick_style));
    return widest;
}

ChartLayout::ChartLayout(std::shared_ptr<Painter> painter, std::string title, Scale x, Scale y,
                         const Layout& layout)
    : title_(std::move(title)),
      x_(std::move(x)),
      y_(std::move(y)),
      layout_(layout),
      painter_(std::move(painter)) {
    plot_.left =
        std::round(38 + std::clamp(y_.widest_tick(*painter_), 22.0, layout.max_tick_width));
    plot_.top = 38;
    plot_.width = layout_.width - plot_.left - layout.right_margin;
    plot_.height = layout.plot_height;
    painter_->text(title_, {side_margin, 23}, {15, colors::ink, true}, 0,
                   layout_.width - 2 * side_margin);
}

Spot ChartLayout::spot(double x, double y) const {
    return {plot_.left + plot_.width * x_.share(x), plot_.bottom() - plot_.height * y_.share(y)};
}

void ChartLayout::draw_grid() {
    const auto pen = [](const Tick& tick) {
        return Pen{colors::faint_ink, 0.8, "", tick.value == 0 ? 0.4 : 0.13};
    };
    if (!x_.has_words())
        for (const Tick& tick : x_.ticks())
            painter_->line({spot(tick.value, -HUGE_VAL), spot(tick.value, HUGE_VAL)}, pen(tick));
    if (!y_.has_words())
        for (const Tick& tick : y_.ticks())
            painter_->line({spot(-HUGE_VAL, tick.value), spot(HUGE_VAL, tick.value)}, pen(tick));
}

/// Returns how far down the labels reach. Long words slant; of many short ones, some are left out.
double ChartLayout::draw_x_ticks() {
    constexpr double max_slanted_width = 110;
    const std::vector<Tick>& ticks = x_.ticks();
    const double room = plot_.width / static_cast<double>(std::max<std::size_t>(ticks.size(), 1));
    const double widest = x_.widest_tick(*painter_);
    const bool slants = x_.has_words() && widest + 4 > room && widest > 45;
    const std::size_t stride = stride_for(slants ? 22 : widest + 4, room);
    for (std::size_t index = 0; index < ticks.size(); index += stride) {
        const Spot foot{spot(ticks[index].value, 0).x, plot_.bottom()};
        painter_->line({foot, {foot.x, foot.y + tick_length}}, {});
        if (slants) {
            painter_->text(ticks[index].label, {foot.x + 3, foot.y + 15}, tick_style, 1,
                           std::min(max_slanted_width, 1.2 * foot.x), 35);
        } else {
            painter_->text(ticks[index].label, {foot.x, foot.y + 18}, tick_style, 0.5);
        }
    }
    return plot_.bottom() + 18 + (slants ? 0.55 * std::min(widest, max_slanted_width) : 0);
}

void ChartLayout::draw_axes(const std::string& x_label, const std::string& y_label) {
    const std::vector<Tick>& ticks = y_.ticks();
    const std::size_t stride = stride_for(16 * static_cast<double>(ticks.size()), plot_.height);
    for (std::size_t index = 0; index < ticks.size(); index += stride) {
        const Spot foot = spot(-HUGE_VAL, ticks[index].value);
        painter_->line({foot, {foot.x - tick_length, foot.y}}, {});
        painter_->text(ticks[index].label, {foot.x - 2 * tick_length, foot.y + 4}, tick_style, 1,
                       layout_.max_tick_width + (y_label.empty() ? 20 : 0));
    }
    const double baseline = draw_x_ticks() + 21;
    painter_->frame(plot_, {});
    painter_->text(x_label, {plot_.center().x, baseline}, word_style, 0.5, plot_.width + 30);
    painter_->text(y_label, {21, plot_.center().y}, word_style, 0.5, plot_.height + 20, 90);
    next_entry_ = {2 * side_margin, baseline + key_row_height + 4};
    height_ = baseline + 12;
}

void ChartLayout::add_to_legend(const std::string& label,
                                const std::function<void(const Box&)>& swatch) {
    const double max_label_width = layout_.width - 90;
    const double indent = swatch ? swatch_width + 6 : 0;
    const double needed = indent + std::min(painter_->width_of(label, word_style), max_label_width);
    if (next_entry_.x + needed > layout_.width - side_margin)
        next_entry_ = {2 * side_margin, next_entry_.y + key_row_height};
    if (swatch) swatch({next_entry_.x, next_entry_.y - 11, swatch_width, 13});
    painter_->text(label, {next_entry_.x + indent, next_entry_.y},
                   {word_style.size, swatch ? colors::ink : colors::faint_ink}, 0, max_label_width);
    next_entry_.x += needed + (swatch ? 12 : 8);
    height_ = next_entry_.y + 12;
}

void draw_color_bar(GraphSheet& sheet, const ColorScale& scale) {
    constexpr int slices = 50;
    const Box bar{sheet.plot().right() + 12, sheet.plot().top, 12, sheet.plot().height};
    const Interval& range = scale.range();
    for (int slice = 0; slice < slices; ++slice) {
        sheet.svg().box({bar.left, bar.bottom() - bar.height * (slice + 1) / slices, bar.width,
                         bar.height / slices},
                        scale.at(range.low + range.span() * (slice + 0.5) / slices));
    }
    for (const Tick& tick : round_ticks(range, 7)) {
        const double y = bar.bottom() - bar.height * (tick.value - range.low) / range.span();
        sheet.svg().line({{bar.right(), y}, {bar.right() + 4, y}}, {});
        sheet.svg().text(tick.label, {bar.right() + 7, y + 4}, ChartLayout::tick_style);
    }
}

}  // namespace throng::draw
