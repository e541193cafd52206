#pragma once

#include "fixtures.h"
#include "gestures.h"

#include "main_window.h"
#include "transcribe/transcribe_workspace.h"

#include "music/pitch.h"
#include "support/error.h"

#include <QtWidgets>

#include <complex>

namespace pitchlens::test {

/// What a test lets the model and the sound device do, and what they have done.
struct Puppets {
    std::atomic<int> chunksAllowed = INT_MAX;
    std::atomic<int> chunksStarted = 0;
    std::atomic<bool> hasModel = true;
    std::atomic<bool> hasDevice = true;
    std::atomic<double> secondsHeard = 0; ///< since playback last started
    std::atomic<float> opening = 0;       ///< the peak of its first tenth of a second
};

/// Hears the strongest of four keys, one second at a time.
class FourKeyModel : public NoteModel {
public:
    explicit FourKeyModel(std::shared_ptr<Puppets> puppets) : m_puppets(std::move(puppets)) {}

    FrameGrid grid() const override { return {4000, 50}; }
    Chunking chunking() const override { return {80, window / 2, window / 2}; }
    DecoderOptions decoderOptions() const override { return {{0.6, 0.35, 0.1277}, 0, 0, true}; }
    std::uint64_t fingerprint() const override { return 4; }

    void activate(std::span<const float> chunk, std::span<ActivationFrame> frames) const override {
        for (const int number = m_puppets->chunksStarted++; number >= m_puppets->chunksAllowed;)
            QThread::msleep(2);
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            const auto amplitude = [&](int key) {
                std::complex<double> sum;
                for (int index = 0; index < window; ++index)
                    sum += double{chunk[frame * grid().hop + index]} *
                           std::polar(2.0 / window, 2 * M_PI * hzFromPitch(key) * index / grid().rate);
                return std::abs(sum);
            };
            const int key = std::ranges::max({60, 64, 67, 70}, {}, amplitude);
            frames[frame][key - lowestKey] = {.sounding = static_cast<std::uint8_t>(1300 * amplitude(key)),
                                              .velocity = 80};
        }
    }

private:
    static constexpr int window = 200;
    std::shared_ptr<Puppets> m_puppets;
};

/// Follows FourKeyModel's key, as sure as that sounds.
class FourKeyFollower : public F0Model {
public:
    F0Options options() const override { return {}; }
    std::uint64_t fingerprint() const override { return 5; }

    F0Pass passFor(int /*recordingRate*/) const override {
        return {m_keys.grid(), m_keys.chunking(),
                [this](std::span<const float> chunk, std::span<F0Frame> frames) {
                    std::vector<ActivationFrame> heard(frames.size());
                    m_keys.activate(chunk, heard);
                    std::ranges::transform(heard, frames.begin(), [](const ActivationFrame& keys) {
                        const auto* key = std::ranges::max_element(keys, {}, &Activation::velocity);
                        return F0Frame{{{{static_cast<float>(lowestKey + (key - keys.data())), 1}}},
                                       key->sounding / 255.0F};
                    });
                }};
    }

private:
    FourKeyModel m_keys{std::make_shared<Puppets>()};
};

inline Services servicesOf(const std::shared_ptr<Puppets>& puppets) {
    const auto play = [puppets](PlaybackStream& stream, const Job& job) {
        std::vector<float> samples(stream.rate() / 5);
        stream.read(samples);
        puppets->opening = std::ranges::max(samples);
        for (; !job.stop.stop_requested(); QThread::msleep(2))
            stream.setHeard(puppets->secondsHeard * stream.rate());
    };
    ModelSource models = installedModels();
    models.names = [puppets] { return std::vector<std::string>(puppets->hasModel, "four-keys"); };
    models.load = [puppets](const std::string&) { return std::make_shared<FourKeyModel>(puppets); };
    models.import = [puppets, install = models.import](const auto& file, const std::string& name,
                                                       bool replace) {
        if (!name.empty())
            return install(file, name, replace);
        puppets->hasModel = true;
        return std::string("four-keys");
    };
    models.f0Names = [] { return std::vector<std::string>{"follower"}; };
    models.loadF0 = [](const std::string&) { return std::make_shared<FourKeyFollower>(); };
    models.isF0 = [](const std::string& name) { return name == "follower"; };
    models.embeddingNames = [] { return std::vector<std::string>{"cqt", "four-keys"}; };
    models.layers = [](const std::string& name) {
        return std::vector<std::string>{name == "cqt" ? "decibels" : "activations"};
    };
    models.loadEmbedder = [puppets](const std::string& name, const std::string&) {
        return name == "cqt" ? cqtEmbedder() : activationEmbedder(std::make_shared<FourKeyModel>(puppets));
    };
    models.filterNames = [] { return std::vector<std::string>(); };
    return {models,
            [puppets, play] {
                if (!puppets->hasDevice)
                    throw Error("No sound device was found.");
                return SoundOutput{8000, play};
            },
            cliProgram()};
}

inline Services withModels(Services services, const std::optional<ModelSource>& models) {
    services.models = models.value_or(services.models);
    return services;
}

/// The real window, with a stand-in sound device and, unless others are given, a stand-in model.
struct WorkbenchRig {
    explicit WorkbenchRig(const std::optional<ModelSource>& models = {})
        : window(withModels(servicesOf(puppets), models)) {
        window.resize(1280, 720);
        window.show();
        QVERIFY(QTest::qWaitForWindowActive(&window));
    }

    ~WorkbenchRig() { puppets->chunksAllowed = INT_MAX; }

    void open(const std::filesystem::path& file) { window.open(QString::fromStdString(file)); }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        QTest::keyClick(window.windowHandle(), key, modifiers);
    }

    const Notes& notes() const { return workspace.layers().notes.notes(); }
    Pane* pane() const { return window.findChild<Pane*>(); }

    QPointF at(double time, double pitch) const {
        return {pane()->mapping().xOf(time), pane()->mapping().yOf(pitch)};
    }

    /// Whether a visible label holds that text.
    bool says(const QString& text) const {
        return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(text);
        });
    }

    /// The visible control with that accessible name or text, or null.
    template <typename Control = QAbstractButton>
    Control* control(const QString& name) const {
        for (Control* candidate : window.findChildren<Control*>())
            if (candidate->isVisible() &&
                (candidate->accessibleName() == name || candidate->property("text") == name))
                return candidate;
        return nullptr;
    }

    void openTab(const QString& name) const {
        for (const QTabBar* tabs : window.findChildren<QTabBar*>())
            for (int tab = 0; tab < tabs->count(); ++tab)
                if (tabs->isVisible() && tabs->tabText(tab) == name)
                    return click(tabs, tabs->tabRect(tab).center());
        QFAIL(qPrintable("there is no tab " + name));
    }

    /// Queues what the user does in the next modal dialog: types a name into a file dialog, presses the
    /// button of that name, or for "FIELD=VALUE" fills in a field.
    void willAnswer(const QStringList& inOrder) {
        answers = inOrder;
        answering.disconnect();
        QObject::connect(&answering, &QTimer::timeout, [this] { answer(); });
        answering.start(5);
    }

    /// Saves a plot through its menu, giving those answers.
    void exportPlot(const QWidget* plot, const QStringList& inOrder) {
        click(plot->findChildren<QToolButton*>().last());
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QVERIFY(menu);
        willAnswer(inOrder);
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().first()).center());
        QVERIFY(answers.empty());
    }

    std::shared_ptr<Puppets> puppets = std::make_shared<Puppets>();
    MainWindow window;
    TranscribeWorkspace& workspace = *window.findChild<TranscribeWorkspace*>();
    Viewport& viewport = workspace.viewport();
    QStringList answers; ///< those not yet given
    QTimer answering;

private:
    static void fill(QWidget* field, const QString& value) {
        if (auto* box = qobject_cast<QComboBox*>(field))
            box->setCurrentIndex(box->findText(value, Qt::MatchStartsWith));
        else
            field->setProperty(field->inherits("QLineEdit") ? "text" : "value", value);
    }

    void answer() {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog)
            return;
        const QString text = answers.isEmpty() ? "Cancel" : answers.takeFirst();
        for (QPushButton* button : dialog->findChildren<QPushButton*>())
            if (button->text().remove('&') == text)
                return QTest::mouseClick(button, Qt::LeftButton);
        for (QWidget* field : dialog->findChildren<QWidget*>())
            if (!field->accessibleName().isEmpty() && text.startsWith(field->accessibleName() + '='))
                return fill(field, text.section('=', 1));
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        QVERIFY2(name, qPrintable("a question came before " + text));
        name->setText(text);
        QTest::keyClick(name, Qt::Key_Return);
    }
};

} // namespace pitchlens::test
