symptoms:
  en: no, not, can't, cant, cannot, doesn't, doesnt, isn't, won't, false, missing, only
  es: no, ninguna, sin, false, solo
  pt: não, nenhuma, sem, false, só
  sk: nev*, nen*, nem*, nep*, ned*, nie, žiadn*, false, len
  fr: pas, aucun*, introuvable, false, sans
  ja: ない, ません, false, 使えず, されず
probes: [gpu, partitions]
steps:
  - ask:
      en: Is the program running inside a job, and not on the login node?
      es: ¿Se ejecuta el programa dentro de un trabajo, y no en el nodo de acceso?
      pt: O programa está rodando dentro de um job, e não no nó de login?
      sk: Beží program vnútri úlohy, a nie na prihlasovacom uzle?
      fr: Le programme tourne-t-il dans un job, et non sur le nœud de connexion ?
      ja: プログラムは、ログインノードではなくジョブの中で実行していますか？
    cause_if: no
    say:
      en: A login node usually has no GPU. Run the program in a batch or interactive job that asks for one.
      es: Un nodo de acceso no suele tener GPU. Ejecuta el programa en un trabajo, por lotes o interactivo, que pida una.
      pt: Um nó de login normalmente não tem GPU. Rode o programa em um job, em lote ou interativo, que peça uma.
      sk: Prihlasovací uzol zvyčajne nemá GPU. Spustite program v dávkovej alebo interaktívnej úlohe, ktorá oň požiada.
      fr: Un nœud de connexion n'a en général pas de GPU. Lancez le programme dans un job, batch ou interactif, qui en demande un.
      ja: ログインノードには通常GPUがありません。GPUを要求したバッチジョブか対話ジョブの中で実行してください。
    answer: request-gpu
    confirmed_by: [gpu-salloc-shell]
    ruled_out_by: [gpu-visible, gpu-none-in-job, gpu-not-requested, gpu-allocated, gpu-hidden, gpu-overridden]
  - scheduler: slurm
    ask:
      en: Does the job ask for a GPU, with `--gres` or `--gpus`?
      es: ¿Pide el trabajo una GPU, con `--gres` o `--gpus`?
      pt: O job pede uma GPU, com `--gres` ou `--gpus`?
      sk: Žiada úloha GPU cez `--gres` alebo `--gpus`?
      fr: Le job demande-t-il un GPU, avec `--gres` ou `--gpus` ?
      ja: ジョブは `--gres` か `--gpus` でGPUを要求していますか？
    cause_if: no
    say:
      en: The partition alone gives no GPU. Submit with `-p {{gpu_partition}} --gres={{gres}}:1`.
      es: La partición sola no da ninguna GPU. Envíalo con `-p {{gpu_partition}} --gres={{gres}}:1`.
      pt: Só a partição não dá GPU. Submeta com `-p {{gpu_partition}} --gres={{gres}}:1`.
      sk: Samotná partícia GPU nepridelí. Odošlite úlohu s `-p {{gpu_partition}} --gres={{gres}}:1`.
      fr: La partition seule ne donne pas de GPU. Soumettez avec `-p {{gpu_partition}} --gres={{gres}}:1`.
      ja: パーティションの指定だけではGPUは割り当てられません。`-p {{gpu_partition}} --gres={{gres}}:1` を付けて投入してください。
    answer: request-gpu
    confirmed_by: [gpu-not-requested, gpu-none-in-job, gpu-not-in-step]
    ruled_out_by: [gpu-visible, gpu-allocated]
  - scheduler: pbs
    ask:
      en: Does the job ask for a GPU, with `ngpus`?
      es: ¿Pide el trabajo una GPU, con `ngpus`?
      pt: O job pede uma GPU, com `ngpus`?
      sk: Žiada úloha GPU cez `ngpus`?
      fr: Le job demande-t-il un GPU, avec `ngpus` ?
      ja: ジョブは `ngpus` でGPUを要求していますか？
    cause_if: no
    say:
      en: The queue alone usually gives no GPU. Submit to a GPU queue with `-l select=1:ngpus=1`.
      es: La cola sola no suele dar GPU. Envíalo a una cola con GPU con `-l select=1:ngpus=1`.
      pt: Só a fila normalmente não dá GPU. Submeta a uma fila de GPU com `-l select=1:ngpus=1`.
      sk: Samotný front zvyčajne GPU nepridelí. Odošlite úlohu do frontu s GPU s `-l select=1:ngpus=1`.
      fr: La file seule ne donne en général pas de GPU. Soumettez dans une file GPU avec `-l select=1:ngpus=1`.
      ja: 通常、キューの指定だけではGPUは割り当てられません。GPUのキューに `-l select=1:ngpus=1` を付けて投入してください。
    answer: request-gpu
    confirmed_by: [gpu-not-requested, gpu-none-in-job]
    ruled_out_by: [gpu-visible, gpu-allocated]
  - ask:
      en: Does your script or code set `CUDA_VISIBLE_DEVICES`?
      es: ¿Define tu script o tu código `CUDA_VISIBLE_DEVICES`?
      pt: Seu script ou seu código define `CUDA_VISIBLE_DEVICES`?
      sk: Nastavuje váš skript alebo kód `CUDA_VISIBLE_DEVICES`?
      fr: Votre script ou votre code définit-il `CUDA_VISIBLE_DEVICES` ?
      ja: スクリプトやコードで `CUDA_VISIBLE_DEVICES` を設定していますか？
    say:
      en: Remove that, and keep the scheduler's value. Your first GPU is always `cuda:0`.
      es: Quítalo y conserva el valor del planificador. Tu primera GPU es siempre `cuda:0`.
      pt: Remova isso e mantenha o valor do escalonador. Sua primeira GPU é sempre `cuda:0`.
      sk: Odstráňte to a ponechajte hodnotu od plánovača. Vaše prvé GPU je vždy `cuda:0`.
      fr: Retirez cela et gardez la valeur de l'ordonnanceur. Votre premier GPU est toujours `cuda:0`.
      ja: その設定を外し、スケジューラの値をそのまま使ってください。最初のGPUは常に `cuda:0` です。
    confirmed_by: [gpu-hidden, gpu-overridden]
  - ask:
      en: Run this inside the job. Does it list a GPU?
      es: Ejecuta esto dentro del trabajo. ¿Aparece alguna GPU?
      pt: Execute isto dentro do job. Aparece alguma GPU?
      sk: Spustite toto vnútri úlohy. Vypíše nejaké GPU?
      fr: Lancez ceci dans le job. Un GPU apparaît-il ?
      ja: ジョブの中で次を実行してください。GPUが表示されますか？
    command: nvidia-smi -L
    cause_if: no
    say:
      en: The node may have no GPU, or AMD ones. If it should have NVIDIA GPUs, send support the job id and the node's name.
      es: Puede que el nodo no tenga GPU, o que sean AMD. Si debería tener GPU de NVIDIA, envía a soporte el ID del trabajo y el nombre del nodo.
      pt: O nó pode não ter GPU, ou ter GPUs AMD. Se deveria ter GPUs NVIDIA, envie ao suporte o ID do job e o nome do nó.
      sk: Uzol možno nemá GPU, alebo má GPU od AMD. Ak by mal mať NVIDIA, pošlite podpore ID úlohy a názov uzla.
      fr: Le nœud n'a peut-être pas de GPU, ou des GPU AMD. S'il devrait avoir des NVIDIA, envoyez au support l'identifiant du job et le nom du nœud.
      ja: そのノードにはGPUがないか、AMD製の可能性があります。NVIDIA製のはずであれば、ジョブIDとノード名をサポートに伝えてください。
    answer: amd-gpu
    confirmed_by: [gpu-driver-missing, gpu-driver-mismatch, gpu-not-found, gpu-cuda-on-amd]
    ruled_out_by: [gpu-visible]
  - ask:
      en: Does the program run in a container?
      es: ¿Se ejecuta el programa en un contenedor?
      pt: O programa roda em um contêiner?
      sk: Beží program v kontajneri?
      fr: Le programme tourne-t-il dans un conteneur ?
      ja: プログラムはコンテナの中で実行していますか？
    say:
      en: A container sees the GPU only with `{{container}} exec --nv`, or `--rocm` for AMD.
      es: Un contenedor solo ve la GPU con `{{container}} exec --nv`, o `--rocm` para AMD.
      pt: Um contêiner só enxerga a GPU com `{{container}} exec --nv`, ou `--rocm` para AMD.
      sk: Kontajner vidí GPU len s `{{container}} exec --nv`, pri AMD s `--rocm`.
      fr: Un conteneur ne voit le GPU qu'avec `{{container}} exec --nv`, ou `--rocm` pour AMD.
      ja: コンテナからGPUを使うには `{{container}} exec --nv`（AMDでは `--rocm`）が必要です。
    answer: containers
  - ask:
      en: Is the program built for GPUs? With PyTorch, this prints a version, not `None`.
      es: ¿Está el programa compilado para GPU? Con PyTorch, esto muestra una versión y no `None`.
      pt: O programa foi compilado para GPU? No PyTorch, isto mostra uma versão, e não `None`.
      sk: Je program zostavený pre GPU? Pri PyTorch toto vypíše verziu, nie `None`.
      fr: Le programme est-il compilé pour GPU ? Avec PyTorch, ceci affiche une version, et non `None`.
      ja: プログラムはGPU対応のビルドですか？PyTorchなら、次の出力が `None` ではなくバージョンになります。
    command: python -c 'import torch; print(torch.version.cuda)'
    cause_if: no
    say:
      en: It is a CPU-only build. Install one for a CUDA version that the node's driver supports.
      es: Es una versión solo para CPU. Instala una para una versión de CUDA que admita el controlador del nodo.
      pt: É uma versão só para CPU. Instale uma para uma versão de CUDA que o driver do nó suporte.
      sk: Je to zostavenie len pre CPU. Nainštalujte také, ktorého verziu CUDA podporuje ovládač uzla.
      fr: C'est une version pour CPU seulement. Installez-en une pour une version de CUDA que le pilote du nœud accepte.
      ja: CPU専用のビルドです。ノードのドライバが対応するCUDAバージョン向けのものをインストールしてください。
    answer: cuda-version
