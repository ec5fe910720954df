#include "render/render_figure.h"

#include <fmt/core.h>

#include <algorithm>

#include "throng/core/error.h"
#include "throng/core/text.h"
#include "throng/formats/text_file.h"
#include "throng/tracks/measure_tracks.h"

namespace throng::cli {
namespace {

struct NamedFigure {
    const char* name;
    TrackFigure figure;
    const char* words;  ///< for such animals; each may have an s after it
};

constexpr std::array<NamedFigure, 6> named_figures{
    {{"fish",
      {Glyph::fish},
      "fish fishes zebrafish goldfish mosquitofish killifish danio guppy guppies stickleback "
      "shiner minnow tetra medaka cichlid etroplus shark"},
     {"bird", {Glyph::bird}, "bird pigeon starling jackdaw stork goose geese gull swift"},
     {"insect",
      {Glyph::marker, Animal::insect},
      "insect ant bee beetle locust fly flies drosophila termite cockroach midge"},
     {"mammal",
      {Glyph::marker, Animal::mammal},
      "mammal mouse mice rat vole sheep goat cow cattle dog baboon meerkat"},
     {"person", {Glyph::marker, Animal::person}, "person people human pedestrian petrack"},
     {"marker", {Glyph::marker}, ""}}};

}  // namespace

TrackFigure figure_named(const std::string& name) {
    std::vector<std::string> names;
    for (const NamedFigure& named : named_figures) {
        if (name == named.name) return named.figure;
        names.emplace_back(named.name);
    }
    throw InputError(fmt::format("--figure: there is no figure {}; expected {}", excerpt(name),
                                 join_words(names, "or")));
}

TrackFigure figure_of(const TrackInfo& info) {
    std::string text = lowercase(info.species + " " + short_name(info) + " " + info.kind);
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
    for (const std::string& word : split(text, ' '))
        for (const NamedFigure& named : named_figures)
            for (const std::string& known : split(named.words, ' '))
                if (word == known || word == known + "s") return named.figure;
    return {};
}

}  // namespace throng::cli
