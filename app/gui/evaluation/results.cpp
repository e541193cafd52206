#include "evaluation/results.h"

#include "datasets/survey.h"

#include "support/error.h"
#include "support/shell_command.h"

namespace pitchlens {

DatasetOptions EvaluationOrder::options() const {
    DatasetOptions options = dataset.options();
    options.split = split;
    return options;
}

QString EvaluationOrder::command() const {
    std::vector<std::string> words{"pitchlens-cli", "evaluate", dataset.path().string()};
    const auto add = [&words](const char* option, const QString& value) {
        if (!value.isEmpty())
            words.insert(words.end(), {option, value.toStdString()});
    };
    for (const QString& model : models)
        add("--model", model);
    for (const QString& folder : estimates)
        add("--estimates", folder);
    add("--split", split ? QString::fromUtf8(splitName(*split)) : "");
    add("--columns", dataset.columns);
    add("--channel", dataset.channel);
    if (dataset.pedal == Pedal::Ignored)
        words.emplace_back("--no-pedal");
    return QString::fromStdString(shellCommand(words));
}

QString shortName(const QString& modelOrFolder) {
    return modelOrFolder.section('/', -2);
}

QString Results::description() const {
    QStringList parts{countedText(analysis.evaluation.tracks.size(), "track"),
                      order.split ? QObject::tr("%1 split").arg(QString::fromUtf8(splitName(*order.split)))
                                  : QObject::tr("all splits")};
    if (dataset.isModelLabelled())
        parts << QObject::tr("model-labelled reference");
    if (const std::size_t unlabelled = analysis.evaluation.unlabelledTracks; unlabelled > 0)
        parts << QObject::tr("%L1 more without such labels").arg(unlabelled);
    if (const std::size_t failures = analysis.evaluation.failures.size(); failures > 0)
        parts << countedText(failures, "bad or missing file");
    return parts.join(", ");
}

ResultsPointer carryOut(const EvaluationOrder& order, const ModelSource& models, const Job& job) {
    auto results = std::make_shared<Results>(order, openDataset(order.dataset.path(), order.options()));
    const Dataset& dataset = results->dataset;

    std::vector<NamedModel> loaded;
    for (const QString& chosen : order.models) {
        const std::string name = chosen.toStdString();
        loaded.push_back(models.isF0(name) ? NamedModel{.name = name, .f0Model = models.loadF0(name)}
                                           : NamedModel{name, models.load(name)});
    }
    std::vector<Estimator> folders;
    for (const QString& folder : order.estimates)
        folders.push_back(folderEstimator(folder.toStdString(), dataset, order.dataset.pedal));
    results->analysis = analyse(dataset, loaded, std::move(folders), job);
    const Evaluation& evaluation = results->analysis.evaluation;
    if (evaluation.tracks.empty())
        throw Error("No track could be scored. " + evaluation.failures.front().message);
    for (const Problem& problem : dataset.problems)
        job.warn(problem.message);

    const QStringList sources = order.models + order.estimates;
    std::vector<std::string> numbers;
    std::vector<std::string> names;
    for (const QString& source : sources) {
        const QString number = QString("#%1").arg(numbers.size() + 1);
        numbers.push_back(number.toStdString());
        const bool isTelling = std::ranges::count(sources, shortName(source), shortName) == 1;
        const QString name = isTelling ? shortName(source) : source;
        names.push_back(name.toStdString());
        results->names << (sources.size() > 1 ? number + "  " : "") + name;
    }
    results->overall = overallTable(evaluation, numbers, Results::seed);
    for (int index = 0; index < sources.size(); ++index)
        results->overall.rows[index].name = results->names[index].toStdString();
    results->tracks = trackTable(evaluation, numbers);
    job.throwIfStopped();
    results->namedOverall = overallTable(evaluation, names, Results::seed);
    results->namedTracks = trackTable(evaluation, names);
    return results;
}

} // namespace pitchlens
