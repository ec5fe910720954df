#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "throng/studio/timeline/player.h"
#include "throng/studio/views/highlights.h"
#include "throng/studio/views/inspector.h"
#include "throng/studio/views/views.h"

namespace throng::studio {

/// Tells the page of one run, and remembers what it has been told.
class Reporter {
public:
    /// `original` are the settings of the text alone. Versions of the setup follow `last_version`.
    Reporter(Settings original, std::int64_t last_version);

    /// The protocol's Opened. It comes first.
    Value describe_start(const ScenarioRun& played, const std::vector<std::string>& warnings,
                         Body& body);

    /// The protocol's Setup, once the scenario has a new text with the settings `original`.
    Value describe_revision(const ScenarioRun& played, Settings original, Body& body);

    /// The protocol's Frame.
    Value describe_frame(Player& player, const Watch& watch, Body& body);

    std::int64_t last_version() const { return version_; }

private:
    bool has_sent(const Settings& settings) const;
    Value describe_steep(const Scenery& scenery, Body& body) const;
    Value describe_readings(Player& player, const Frame& frame);
    Value describe_setup(const ScenarioRun& played, const Frame& frame, Body& body);

    Settings original_;
    std::int64_t version_;
    Highlights highlights_;
    std::map<std::string, Entries::Entry> sent_values_;
    std::shared_ptr<const SolidMap> sent_impassable_;
    std::int64_t plots_read_at_ = 0;  // a step
    Inspector inspector_;
};

}  // namespace throng::studio
