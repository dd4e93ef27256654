#pragma once

// A label says that a seller or a reviewer is known to be abusive or honest. This file defines labels, splits
// them for training, validation and testing, and turns them into targets to predict.

#include "core/log/ReviewLog.h"

#include <initializer_list>

namespace lockstep {

/// What a label is used for. No model trains or stops on a held-out label.
enum class Part { Training, Validation, HeldOut };

struct Label {
    int entity = 0;
    bool abusive = false;
    Part part = Part::Training;
    std::vector<std::string> abuses; ///< the kinds of abuse, sorted, where the labels name any

    bool operator==(const Label&) const = default;
};

/// The known sellers and reviewers, each list in the order of the entities.
using Labels = PerKind<std::vector<Label>>;

/// The part of whoever stands at this place among so many: the test first.
Part partAt(int place, int count);

/// Sorts the labels and splits each class 60/15/25 into the three parts. The split depends on the ids alone,
/// so every run on a project is measured on the same held-out labels.
void splitLabels(std::vector<Label>& labels, std::span<const std::string> ids);

/// Something to predict: abuse in general or one kind of it, among sellers or among reviewers.
struct Target {
    Kind kind = Kind::Seller;
    std::string abuse;
    std::vector<Label> labels; ///< for a kind of abuse, those who commit it and the honest

    /// ":bought" for that kind of abuse, which ends the names of its metrics and columns.
    std::string suffix() const { return abuse.empty() ? "" : ":" + abuse; }
    /// "sellers", "sellers:bought".
    std::string name() const { return keyOf(kind) + suffix(); }
};

inline constexpr int mostAbuses = 8;
/// Those of each kind that has enough labels: for sellers and then reviewers, abuse in general,
/// followed by its `mostAbuses` commonest kinds.
std::vector<Target> targetsOf(const Labels& labels);

std::vector<Label> labelsIn(std::span<const Label> labels, std::initializer_list<Part> parts);
/// Those that are not held out.
std::vector<Label> givenLabels(std::span<const Label> labels);
/// Those of the training part or, if that lacks a class, all that are given.
std::vector<Label> trainingLabels(std::span<const Label> labels);

/// The abusive entities, and the honest ones.
std::pair<std::vector<int>, std::vector<int>> entitiesByClass(std::span<const Label> labels);
int countAbusive(std::span<const Label> labels);
bool hasBothClasses(std::span<const Label> labels);
/// Fewer labels of a class are too few both to learn from and to check what was learnt.
inline constexpr int fewestLabelsPerClass = 5;
bool areEnoughToLearnFrom(std::span<const Label> labels);
/// Whether the entity is labelled abusive or honest, if it is labelled.
std::optional<bool> labelOf(const Labels& labels, Entity entity);

} // namespace lockstep
